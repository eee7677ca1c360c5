#include "sandpit/core/math/elementary.hpp"
#include "sandpit/core/path/components.hpp"
#include "scenes/terrain/terrain.hpp"

namespace sandpit::scenes::terrain {
namespace {

constexpr double catch_distance = 0.8;
// Radians.
constexpr double enemys_turn_a_tick = 0.12;
constexpr double players_turn_a_tick = 0.25;

void set_speed(Scene::Context c, Agent who, double speed) {
  constexpr double at_a_standstill = 1e-30;  // A walker's speed is above 0.
  agents::Walker& body = c.state.cast.traffic.changeable(who);
  body.speed = std::max(speed, at_a_standstill);
  body.pace = 1.0 / std::max(c.map.at(cell_at(body.position)), ground);
}

bool sees_the_player(Scene::Context c) {
  const HunterSettings& enemy = c.params.enemy;
  const agents::Eyes eyes{c.state.body_of(enemy_agent).position, c.state.facing_of(enemy_agent), enemy.fov,
                          enemy.range > 0 ? enemy.range : HUGE_VAL, enemy.notice_radius};
  return agents::Vision(c.map, eyes).sees_body(c.state.body_of(player_agent).position, runner_radius);
}

void turn(State& state, Agent who, Vec2 way, double radians) {
  Vec2& facing = state.cast.characters()[who].facing;
  if (way != Vec2()) facing = math::turn_toward(facing, way, radians);
}

}  // namespace

const std::vector<Cell>& enemys_view(Scene::ConstContext c) {
  const HunterSettings& enemy = c.params.enemy;
  return c.scratch.lookout.view(c.scratch.tables.sight(c.map), cell_at(c.state.body_of(enemy_agent).position),
                                {c.state.facing_of(enemy_agent), enemy.fov, enemy.range},
                                enemy.notice_radius);
}

void start_tag(Scene::Context c) {
  State& state = c.state;
  Random random(c.seed);
  state.hunter = {};
  state.runner = {};
  const Random players_random(random.next());
  Vec2 foe;
  Vec2 prey;
  state.in_sight = false;
  state.sightings = 0;
  state.searches = 0;
  state.search_ticks = 0;
  state.caught_tick = -1;
  if (c.map.nearest_open({})) {
    const path::Components regions(c.scratch.tables.finder(c.map).grid());
    const Cell home = regions.in_largest();
    const auto anywhere = [&] {
      return centre_of(
          regions.closest_reachable(home, {random.below(c.map.width()), random.below(c.map.height())}));
    };
    foe = anywhere();
    // If it can, the game opens with the enemy looking at the player from afar, so that there is a hunt to
    // watch.
    std::vector<Cell> in_view =
        c.scratch.tables.sight(c.map).cone(cell_at(foe), {{1, 0}, 360, alarm_distance});
    std::erase_if(in_view,
                  [foe](Cell cell) { return distance(centre_of(cell), foe) < 0.8 * alarm_distance; });
    prey = in_view.empty() ? anywhere() : centre_of(random.pick(in_view));
  }
  state.cast = {};
  state.cast.add("enemy", foe, {.team = 1, .radius = runner_radius}, c.seed);
  state.cast.add("player", prey, {.team = 0, .radius = runner_radius}, c.seed);
  for (const Agent who : {enemy_agent, player_agent}) state.cast.traffic.changeable(who).is_solid = false;
  state.cast.characters()[enemy_agent].facing = unit_or(prey - foe, {1, 0});
  state.cast.characters()[player_agent].random = players_random;
  state.hunter.conform(c.map);
}

void step_tag(Scene::Context c) {
  State& state = c.state;
  Player& runner = state.runner;
  Runners runners{state.cast, c.map, c.scratch.tables};
  const agents::Walker& foe = state.body_of(enemy_agent);
  const agents::Walker& prey = state.body_of(player_agent);
  set_speed(c, enemy_agent, c.params.enemy.speed);
  set_speed(c, player_agent, c.params.player_speed);
  if (c.params.bot && !runner.by_hand) think(runner, c.params.bot_style, runners);
  const bool is_steered = runner.by_hand && runner.keys != Vec2();
  if (is_steered) state.cast.traffic.steer(player_agent, runner.keys * (prey.speed * prey.pace));
  if (!is_steered && prey.is_steered) state.cast.traffic.stop(player_agent);

  const bool in_sight = sees_the_player(c);
  if (in_sight && !state.in_sight) ++state.sightings;
  if (!in_sight && state.in_sight) ++state.searches;
  if (!in_sight && state.searches > 0) ++state.search_ticks;
  state.in_sight = in_sight;
  const auto sighting =
      in_sight ? std::optional(Hunter::Sighting{prey.position, unit_or(prey.velocity)}) : std::nullopt;
  state.hunter.step(runners, c.params.enemy, enemys_view(Scene::ConstContext::of(c)), sighting);

  state.cast.traffic.step(c.map, c.scratch.tables.traffic, {.locomotion = agents::Locomotion::forces});
  turn(state, enemy_agent, in_sight ? prey.position - foe.position : foe.velocity, enemys_turn_a_tick);
  turn(state, player_agent, is_steered ? runner.keys : prey.velocity, players_turn_a_tick);
  if (in_sight && distance(foe.position, prey.position) < catch_distance) state.caught_tick = c.tick;
}

}  // namespace sandpit::scenes::terrain
