#include "sandpit/core/grid/line.hpp"
#include "scenes/terrain/terrain.hpp"

// Tag, for a player that learns. It senses what the bot does.
namespace sandpit::scenes::terrain {

sim::LearningSpec learning_spec() {
  return {
      {sim::place_observation(),
       sim::room_observation(),
       {"motion", 2, "The direction in which it last moved."},
       {"enemy", 6,
        "All 0 unless the enemy is in sight, within 12 cells: 1, its direction, how near it is, and the way "
        "that it faces."}},
      "1 for each second until it is caught."};
}

std::vector<sim::Learner> Scene::learners(ConstContext c) {
  if (!c.params.tag) return {};
  return {{player_agent, "player"}};
}

void Scene::observe(ConstContext c, int /*agent*/, sim::Observation& observation) {
  const Vec2 at = c.state.runner.body.position;
  observation.add_place(at, c.map.bounds());
  observation.add_room(c.map, at, c.scratch.room);
  observation.add(c.state.runner.motion);
  const path::Walker& foe = c.state.hunter.body;
  const double away = distance(foe.position, at);
  if (away >= alarm_distance || !line_of_sight(c.map, cell_at(at), cell_at(foe.position))) return;
  observation.add_flag(true);
  observation.add(unit_or(foe.position - at));
  observation.add(1 - away / alarm_distance);
  observation.add(foe.heading);
}

sim::Feedback Scene::feedback(ConstContext c, int /*agent*/) {
  return {.reward = sim::tick_seconds, .is_done = c.state.caught_tick >= 0};
}

void Scene::act(Context c, int /*agent*/, int action) {
  apply(c, Steer{sim::direction_of(action).value_or(Vec2())});
}

}  // namespace sandpit::scenes::terrain
