#include "scenes/terrain/terrain.hpp"

// Tag, for a player that learns. It senses what the bot does.
namespace sandpit::scenes::terrain {

sim::LearningSpec learning_spec() {
  return {{sim::place_observation(),
           sim::room_observation(),
           {"motion", 2, "The direction in which the player last moved."},
           {"enemy", 6,
            "If the enemy is in sight within 12 cells: a 1, the direction to the enemy, how near it is, and "
            "the direction that it faces. Otherwise all six are 0."}},
          "1 for each second until the player is caught."};
}

std::vector<sim::Learner> Scene::learners(ConstContext c) {
  if (!c.params.tag) return {};
  return {{player_agent, "player"}};
}

void Scene::observe(ConstContext c, int /*agent*/, sim::Observation& observation) {
  const Vec2 at = c.state.body_of(player_agent).position;
  observation.add_place(at, c.map.bounds());
  observation.add_room(c.map, at, c.scratch.room);
  observation.add(unit_or(c.state.body_of(player_agent).velocity));
  if (!sees_the_enemy(c.state.cast, c.map)) return;
  const Vec2 foe = c.state.body_of(enemy_agent).position;
  observation.add_flag(true);
  observation.add(unit_or(foe - at));
  observation.add(1 - distance(foe, at) / alarm_distance);
  observation.add(c.state.facing_of(enemy_agent));
}

sim::Feedback Scene::feedback(ConstContext c, int /*agent*/) {
  return {.reward = sim::tick_seconds, .is_done = c.state.caught_tick >= 0};
}

void Scene::act(Context c, int /*agent*/, int action) {
  apply(c, Steer{sim::direction_of(action).value_or(Vec2())});
}

}  // namespace sandpit::scenes::terrain
