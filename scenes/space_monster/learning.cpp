#include "sandpit/core/math/elementary.hpp"
#include "scenes/space_monster/space_monster.hpp"

// For a monster that learns. It senses what its player's screen shows.
namespace sandpit::scenes::space_monster {
namespace {

constexpr int sector_count = 8;

/// Of the eight directions of the moves, the nearest.
int sector_of(Vec2 offset) {
  const double eighths = math::angle_of(offset) / (2 * math::pi) * sector_count;
  return static_cast<int>(std::floor(eighths + 0.5) + sector_count) % sector_count;
}

/// Things of one kind round a monster, by sector.
class Radar {
 public:
  explicit Radar(const Monster& monster) : centre_(monster.at), range_(monster.view_radius()) {}

  void note(Vec2 thing) {
    const double away = distance(thing, centre_);
    if (away >= range_) return;
    const int sector = sector_of(thing - centre_);
    nearness_[sector] = std::max(nearness_[sector], 1 - away / range_);
    ++counts_[sector];
  }

  void report(sim::Observation& observation) const {
    constexpr double half_full = 10;
    for (const double nearness : nearness_) observation.add(nearness);
    for (const int count : counts_) observation.add(count / (count + half_full));
  }

 private:
  Vec2 centre_;
  double range_;
  std::array<double, sector_count> nearness_{};
  std::array<int, sector_count> counts_{};
};

}  // namespace

sim::LearningSpec learning_spec() {
  const char* sectors =
      " in view. The first 8 numbers say how near the nearest one is in each direction, and the next 8 say "
      "how many there are.";
  return {{sim::place_observation(),
           {"velocity", 2, "The monster's velocity, as a fraction of the parameter monster_speed."},
           {"body", 4,
            "The monster's mass, how far its dash has recharged, whether it can drop bait, and its remaining "
            "star power."},
           {"bots", 2 * sector_count, cat("The bots", sectors)},
           {"dots", 2 * sector_count, cat("The dots", sectors)},
           {"star", 4, "The nearest star: a 1 if there is one, its direction, and how near it is."}},
          "1 for each 100 points of score."};
}

std::vector<sim::Learner> Scene::learners(ConstContext c) {
  std::vector<sim::Learner> all;
  all.reserve(c.state.monsters.size());
  for (const Monster& monster : c.state.monsters)
    all.push_back({monster.player, monster.player == 0 ? "monster" : cat("monster ", monster.player + 1)});
  return all;
}

void Scene::observe(ConstContext c, int agent, sim::Observation& observation) {
  const Monster* monster = c.state.monster_of(agent);
  if (monster == nullptr) return;
  observation.add_place(monster->at, arena_of(c.params, c.scratch).bounds());
  observation.add(monster->velocity / std::max(c.params.monster_speed, 1.0));
  observation.add(static_cast<double>(monster->mass) / (monster->mass + c.params.start_mass));
  observation.add(dash_charge(*monster, c.params, c.tick));
  observation.add_flag(can_drop_bait(*monster, c.params, c.tick));
  observation.add(star_power(*monster, c.params, c.tick));
  Radar bots(*monster);
  for (int i = 0; i < c.state.bots.size(); ++i) bots.note(c.state.bots.position(i));
  bots.report(observation);
  Radar dots(*monster);
  for (const Vec2 dot : c.state.dots) dots.note(dot);
  dots.report(observation);
  std::vector<std::pair<double, Vec2>> stars;
  stars.reserve(c.state.stars.size());
  for (const Vec2 star : c.state.stars) stars.emplace_back(distance(star, monster->at), star - monster->at);
  observation.add_nearest(std::move(stars), 1, 4, [&](Vec2 offset) {
    observation.add(unit_or(offset));
    observation.add(std::max(1 - length(offset) / monster->view_radius(), 0.0));
  });
}

sim::Feedback Scene::feedback(ConstContext c, int agent) {
  constexpr double points_a_reward = 100;
  const Monster* monster = c.state.monster_of(agent);
  if (monster == nullptr) return {.score = sim::unchanged_score, .is_done = true};
  return {.score = monster->score / points_a_reward, .is_done = !monster->is_alive()};
}

void Scene::act(Context c, int agent, int action) {
  if (const std::optional<Vec2> direction = sim::direction_of(action))
    return apply(c, sim::Steer{*direction, agent});
  sim::button_of(action) == 0 ? apply(c, sim::Dash{agent}) : apply(c, DropBait{agent});
}

}  // namespace sandpit::scenes::space_monster
