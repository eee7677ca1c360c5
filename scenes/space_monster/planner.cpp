#include <limits>

#include "sandpit/core/math/elementary.hpp"
#include "scenes/space_monster/pilots.hpp"
#include "scenes/space_monster/tactics.hpp"

namespace sandpit::scenes::space_monster {
namespace {

constexpr int arc_steps = 8;
constexpr double arc_step_seconds = 0.25;
constexpr double patience = 0.88;  // What a gain or a loss counts for, a step later.

using Arc = std::array<Vec2, arc_steps>;

/// Everything is weighed in units of matter.
class Planner {
 public:
  Planner(Scene::ConstContext c, const Monster& monster, const Habits& habits)
      : c_(c),
        monster_(monster),
        habits_(habits),
        arena_(arena_of(c.params, c.scratch).bounds()),
        speed_(speed_of(monster, c.params)),
        swarm_speed_(swarm_speed(c)),
        star_seconds_(star_power(monster, c.params, c.tick) * c.params.star_seconds) {
    const double range = speed_ * arc_steps * arc_step_seconds + monster.radius();
    for (const Pack& pack : c.state.packs) {
      if (pack.exists() && distance(pack.centre, monster.at) < 2 * range + pack.radius())
        packs_.push_back(&pack);
    }
    survey_dots(range);
    for (const Pack* pack : packs_) {
      if (pack->is_after_prey() && distance(pack->centre, monster.at) < range) pursuers_ += pack->size;
    }
  }

  Move best() const {
    constexpr int fan_size = 16;
    constexpr double bend = 0.3;     // Radians a step.
    constexpr double resolve = 2.5;  // For keeping its heading, so that it does not dither.
    Vec2 best_way;
    double best_worth = -std::numeric_limits<double>::infinity();
    double bites = 0;
    for (int k = 0; k < fan_size; ++k) {
      const Vec2 way = math::direction_degrees(360.0 * k / fan_size);
      for (const double turn : {0.0, -bend, bend}) {
        const Arc arc = fly(way, math::direction(turn));
        const Encounters met = encounters_on(arc);
        const double worth = dots_on(arc) + stars_on(arc) + met.eaten - 3 * met.bites - cramp_of(arc) +
                             dot(arc.back() - monster_.at, scent_) +
                             resolve * dot(way, unit_or(monster_.velocity));
        if (worth <= best_worth) continue;
        best_worth = worth;
        best_way = way;
        bites = met.bites_at_once;
      }
    }
    const bool can_dash = dash_charge(monster_, c_.params, c_.tick) >= 1;
    if (const Pack* herd = can_dash && habits_.raids ? herd_to_raid() : nullptr)
      return {unit_or(herd->centre - monster_.at), true};
    const bool dashes = habits_.dashes && can_dash && bites > dash_price(monster_, c_.params);
    return {best_way, dashes, !dashes && wants_bait(bites)};
  }

 private:
  struct Encounters {
    double bites = 0;
    double bites_at_once = 0;  ///< Those of them that a dash now would escape.
    double eaten = 0;
  };

  /// Keeps the dots within `range`, and sums the pull of the rest.
  void survey_dots(double range) {
    constexpr std::size_t most_dots = 800;
    constexpr double pull = 0.12;  // For each cell flown toward them.
    const std::vector<Vec2>& dots = c_.state.dots;
    const std::size_t stride = dots.size() / most_dots + 1;
    dot_worth_ = static_cast<double>(stride);
    for (std::size_t i = 0; i < dots.size(); i += stride) {
      const Vec2 way = dots[i] - monster_.at;
      if (dot(way, way) < range * range) {
        dots_.push_back(dots[i]);
      } else {
        scent_ += way / dot(way, way);
      }
    }
    scent_ = unit_or(scent_) * pull;
  }

  Arc fly(Vec2 way, Vec2 turn) const {
    constexpr double grip = 0.75;  // Of the way to the wanted velocity, on average over a step.
    const Bounds room = inside_of(arena_, monster_.radius());
    Arc arc;
    Vec2 at = monster_.at;
    Vec2 velocity = monster_.velocity;
    for (Vec2& place : arc) {
      velocity = lerp(velocity, way * speed_, grip);
      at = room.clamp(at + velocity * arc_step_seconds);
      place = at;
      way = rotated(way, turn);
    }
    return arc;
  }

  /// What it counts for, by when the arc first comes within reach of it; 0 if it never does.
  double share_of(const Arc& arc, Vec2 food) const {
    const double reach = monster_.radius() + suction;
    double share = 1;
    for (const Vec2 place : arc) {
      if (Disc{place, reach}.contains(food)) return share;
      share *= patience;
    }
    return 0;
  }

  double dots_on(const Arc& arc) const {
    double sum = 0;
    for (const Vec2 food : dots_) sum += share_of(arc, food);
    return sum * dot_worth_;
  }

  /// A star is worth about the pursuers that it would turn into food. With none, it is better left for later.
  double stars_on(const Arc& arc) const {
    constexpr double keeping = 20;  // What a star is worth unspent.
    constexpr double pull = 0.5;    // For each cell flown toward one, while pursued.
    if (!habits_.seeks_stars) return 0;
    const double worth = (star_seconds_ > 0 ? 0 : pursuers_) - keeping;
    double sum = 0;
    double nearest = length(arena_.size());
    for (const Vec2 star : c_.state.stars) {
      sum += worth * share_of(arc, star);
      nearest = std::min(nearest, distance(arc[arc_steps / 2], star));
    }
    return worth > 0 ? sum - pull * nearest : sum;
  }

  /// Beside a wall it has half the ways out, and in a corner a quarter.
  double cramp_of(const Arc& arc) const {
    constexpr double weight = 1.2;  // For each cell.
    constexpr double margin = 9;
    const Vec2 depth = arc.back() - inside_of(arena_, monster_.radius() + margin).clamp(arc.back());
    return weight * (std::abs(depth.x) + std::abs(depth.y) + std::abs(depth.x * depth.y) / 2);
  }

  /// It expects a hunter to make for a point just ahead of it, and any other pack to keep on.
  Vec2 next_velocity(const Pack& pack, Vec2 at, Vec2 velocity, Vec2 prey, sim::Tick tick) const {
    if (pack.is_crouching(tick)) return {};
    if (pack.is_leaping(tick)) return unit_or(pack.aim - pack.centre) * (swarm_speed_ * leap_pace);
    return pack.is_after_prey() ? lerp(velocity, unit_or(prey - at) * swarm_speed_, 0.5) : velocity;
  }

  Encounters encounters_on(const Arc& arc) const {
    constexpr double berth = 3;  // Cells beyond touching at which a pack still counts for something.
    constexpr int dash_steps = 2;
    const double bites_a_step = std::min(arc_step_seconds / c_.params.bite_seconds, 1.0);
    Encounters met;
    for (const Pack* pack : packs_) {
      const double touching = monster_.radius() + pack->radius();
      Vec2 at = pack->centre;
      Vec2 velocity = pack->velocity;
      double share = pack->size;
      double eaten = 0;
      for (int step = 0; step < arc_steps; ++step) {
        const sim::Tick tick = c_.tick + ticks_of(step * arc_step_seconds);
        velocity = next_velocity(*pack, at, velocity, arc[std::min(step + 1, arc_steps - 1)], tick);
        at += velocity * arc_step_seconds;
        const double gap = distance(at, arc[step]);
        const double near = std::max(1 - gap / (touching + berth), 0.0);
        if ((step + 2) * arc_step_seconds < star_seconds_) {
          eaten = std::max(eaten, share * near);
        } else {
          met.bites += share * near * near * bites_a_step * 2;
          if (step < dash_steps)
            met.bites_at_once +=
                pack->size * std::max(1 - gap / (touching + jaw_reach), 0.0) * bites_a_step * 2;
        }
        share *= patience;
      }
      met.eaten += eaten;
    }
    return met;
  }

  /// One that a dash from here would cross, and that holds more than the dash costs.
  const Pack* herd_to_raid() const {
    const double reach = 2 * c_.params.monster_speed * dash_ticks * sim::tick_seconds;
    for (const Pack* pack : packs_) {
      const double swath = std::min((monster_.radius() + suction) / pack->radius(), 1.0);
      if (pack->role == Role::grazing && distance(pack->centre, monster_.at) + pack->radius() < reach &&
          pack->size * swath > dash_price(monster_, c_.params))
        return pack;
    }
    return nullptr;
  }

  bool wants_bait(double bites) const {
    return habits_.drops_bait && star_seconds_ == 0 && can_drop_bait(monster_, c_.params, c_.tick) &&
           bites > 0 && pursuers_ > bait_price(monster_, c_.params);
  }

  Scene::ConstContext c_;
  const Monster& monster_;
  Habits habits_;
  Bounds arena_;
  double speed_;
  double swarm_speed_;
  double star_seconds_;  ///< That are left.
  std::vector<const Pack*> packs_;
  double pursuers_ = 0;  ///< Bots.
  std::vector<Vec2> dots_;
  double dot_worth_ = 1;  ///< More, where each stands for several.
  Vec2 scent_;
};

}  // namespace

Move planned_move(Scene::ConstContext c, const Monster& monster, const Habits& habits) {
  return Planner(c, monster, habits).best();
}

Move choose_move(Scene::ConstContext c, const Monster& monster) {
  return monster.is_alive() ? planned_move(c, monster) : Move{.dashes = c.state.is_match};
}

sim::Intent Scene::autopilot(ConstContext c, int player) {
  const Monster* monster = c.state.monster_of(player);
  if (monster == nullptr) return {};
  const Move move = choose_move(c, *monster);
  return {move.direction, move.dashes};
}

}  // namespace sandpit::scenes::space_monster
