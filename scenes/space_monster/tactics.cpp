#include "scenes/space_monster/tactics.hpp"

#include <limits>

namespace sandpit::scenes::space_monster {
namespace {

/// It sprints wide of the prey until it is level, and only then turns in.
void flank(Pack& pack, const Monster& prey, Vec2 meeting) {
  constexpr double widest = 12;  // Cells from the prey's course.
  constexpr double lead = 8;     // Cells ahead of the prey.
  constexpr double sprint = 1.8;
  const Vec2 offset = pack.centre - prey.at;
  const Vec2 heading = prey.course.heading;
  const Vec2 side = perpendicular(heading) * (pack.keeps_left ? -1 : 1);
  const double room = length(offset) - prey.radius() - pack.radius();
  // From 1 while it trails, to 0 once it has drawn ahead or is in touch.
  const double behind = std::clamp(std::min(0.6 - 1.5 * dot(unit_or(offset), heading), room / 3), 0.0, 1.0);
  pack.aim = lerp(meeting, prey.at + heading * lead + side * (prey.radius() + widest), behind);
  pack.pace = 1 + (sprint - 1) * behind;
}

void hunt(Scene::Context c, Pack& pack, const Monster& prey) {
  constexpr int rest_ticks = 5 * sim::ticks_per_second;  // Between pounces.
  constexpr double lead_seconds = 0.3;
  const auto seen = Scene::ConstContext::of(c);
  constexpr double cutting_pace = 1.3;
  pack.pace = leap_pace;
  if (pack.is_leaping(c.tick)) return;  // It is committed to its aim, so it can be dodged.
  const double leap = swarm_speed(seen) * leap_pace * leap_ticks * sim::tick_seconds;
  pack.aim = prey.at + prey.velocity * lead_seconds;
  pack.pace = 1;
  if (pack.is_crouching(c.tick)) {
    pack.aim = pack.centre + unit_or(pack.aim - pack.centre) * leap;
    pack.pace = 0;
    return;
  }
  const Vec2 meeting = meeting_of(seen, pack, forecast_of(seen, prey)).at;
  if (pack.role == Role::flanking) flank(pack, prey, meeting);
  if (pack.role == Role::cutting_off) {
    pack.aim = meeting;
    pack.pace = cutting_pace;
  }

  if (wave_at(seen).number < first_pouncing_wave || c.tick - pack.pounced < rest_ticks) return;
  const Vec2 landing = prey.at + prey.velocity * ((crouch_ticks + leap_ticks) * sim::tick_seconds);
  const bool is_on_it = distance(pack.centre, prey.at) < prey.radius() + pack.radius();
  if (!is_on_it && distance(pack.centre, landing) < leap) pack.pounced = c.tick;
}

/// The nearest dot, with a liking for those ahead, so that it eats along a trail and does not dither.
Vec2 pasture_for(Scene::Context c, const Pack& pack) {
  constexpr double ahead_seconds = 0.6;
  constexpr int most_dots = 1000;
  const std::vector<Vec2>& dots = c.state.dots;
  const Bounds arena = arena_of(c.params, c.scratch).bounds();
  const Vec2 nose = pack.centre + pack.velocity * ahead_seconds;
  // With nothing to eat, it goes round the arena.
  Vec2 best = pack.centre + perpendicular(pack.centre - arena.centre());
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < dots.size(); i += dots.size() / most_dots + 1) {
    const double squared = dot(dots[i] - nose, dots[i] - nose);
    if (squared >= least) continue;
    least = squared;
    best = dots[i];
  }
  return best;
}

Vec2 company_for(const std::vector<Pack>& packs, const Pack& pack) {
  const Pack* nearest = nullptr;
  for (const Pack& other : packs) {
    if (!other.exists() || other.role == Role::rejoining) continue;
    if (nearest == nullptr || distance(other.centre, pack.centre) < distance(nearest->centre, pack.centre))
      nearest = &other;
  }
  return nearest != nullptr ? nearest->centre : pack.centre;
}

/// Hunters keep apart on their way, or they would soon be one lump again.
Vec2 elbow_room(const std::vector<Pack>& packs, const Pack& pack) {
  constexpr double gap = 7;  // Cells between rims.
  Vec2 push;
  for (const Pack& other : packs) {
    if (&other == &pack || !other.exists() || other.role == Role::rejoining) continue;
    const Vec2 away = pack.centre - other.centre;
    push += unit_or(away) * std::max(1 - length(away) / (pack.radius() + other.radius() + gap), 0.0);
  }
  return limited(push * 2, 1);
}

void aim_pack(Scene::Context c, Pack& pack) {
  constexpr double flight = 10;  // Cells.
  constexpr double fleeing_pace = 0.7;
  constexpr double grazing_pace = 0.55;
  pack.pace = 1;
  const Monster* prey = c.state.monster_of(pack.prey);
  const bool has_prey = prey != nullptr && prey->is_alive();
  const Bait* bait = nearest_bait(c.state, pack.centre);
  if (pack.is_after_prey() && has_prey) {
    hunt(c, pack, *prey);
    if (pack.is_crouching(c.tick) || pack.is_leaping(c.tick)) return;
    // The further it has to go, the wider it can swing.
    const double way = std::max(distance(pack.centre, pack.aim) - prey->radius() - pack.radius(), 0.0);
    pack.aim += elbow_room(c.state.packs, pack) * way;
  } else if (pack.role == Role::fleeing && has_prey) {
    pack.aim = pack.centre + unit_or(pack.centre - prey->at, {1, 0}) * flight;
    pack.pace = fleeing_pace;
  } else if (pack.role == Role::feasting && bait != nullptr) {
    pack.aim = bait->at;
  } else if (pack.role == Role::rejoining) {
    pack.aim = company_for(c.state.packs, pack);
  } else {
    pack.aim = pasture_for(c, pack);
    pack.pace = grazing_pace;
  }
}

}  // namespace

Forecast forecast_of(Scene::ConstContext c, const Monster& monster) {
  return {monster.at, monster.course, inside_of(arena_of(c.params, c.scratch).bounds(), monster.radius())};
}

Forecast::Meeting meeting_of(Scene::ConstContext c, const Pack& pack, const Forecast& forecast) {
  constexpr double trusted_pace = 1.1;  // Less than it has, so that it is early, and lies in wait.
  return forecast.meeting(pack.centre, swarm_speed(c) * trusted_pace);
}

void aim_packs(Scene::Context c) {
  const Bounds room = arena_of(c.params, c.scratch).bounds().grown(-1);
  for (Pack& pack : c.state.packs) {
    if (!pack.exists()) continue;
    aim_pack(c, pack);
    pack.aim = room.clamp(pack.aim);
  }
}

}  // namespace sandpit::scenes::space_monster
