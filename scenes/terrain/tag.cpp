#include "sandpit/core/grid/line.hpp"
#include "sandpit/core/math/elementary.hpp"
#include "sandpit/core/path/components.hpp"
#include "scenes/terrain/terrain.hpp"

namespace sandpit::scenes::terrain {
namespace {

constexpr double catch_distance = 0.8;
constexpr double turn_per_tick = 0.25;  // Radians.

/// One axis at a time, so that it slides along a wall.
void move_by_keys(const Map& map, path::Walker& body, Vec2 stride) {
  constexpr double clearance = 0.3;
  for (const Vec2 part : {Vec2{stride.x, 0}, Vec2{0, stride.y}}) {
    if (segment_is_clear(map, body.position, body.position + part + unit_or(part) * clearance))
      body.position += part;
  }
  body.heading = math::turn_toward(body.heading, stride, turn_per_tick);
}

}  // namespace

void start_tag(Scene::Context c) {
  State& state = c.state;
  Random random(c.seed);
  state.hunter = {};
  state.runner = {.random = Random(random.next())};
  state.in_sight = false;
  state.sightings = 0;
  state.searches = 0;
  state.search_ticks = 0;
  state.caught_tick = -1;
  if (c.map.nearest_open({})) {
    const path::Components regions(c.scratch.surveyor.finder(c.map).grid());
    const Cell home = regions.in_largest();
    const auto anywhere = [&] {
      return centre_of(
          regions.closest_reachable(home, {random.below(c.map.width()), random.below(c.map.height())}));
    };
    const Vec2 foe = state.hunter.body.position = anywhere();
    // If it can, the game opens with the enemy looking at the player from afar, so that there is a hunt to
    // watch.
    std::vector<Cell> in_view =
        c.scratch.surveyor.sight(c.map).cone(cell_at(foe), {{1, 0}, 360, alarm_distance});
    std::erase_if(in_view,
                  [foe](Cell cell) { return distance(centre_of(cell), foe) < 0.8 * alarm_distance; });
    state.runner.body.position = in_view.empty() ? anywhere() : centre_of(random.pick(in_view));
    state.hunter.body.heading = unit_or(state.runner.body.position - foe, {1, 0});
  }
  state.hunter.conform(c.map);
}

void step_tag(Scene::Context c) {
  State& state = c.state;
  Player& runner = state.runner;
  if (c.params.bot && !runner.by_hand)
    think(runner, c.params.bot_style, c.map, state.hunter.body.position, c.scratch.surveyor);
  const Vec2 before = runner.body.position;
  const double stride =
      c.params.player_speed * sim::tick_seconds / std::max(c.map.at(cell_at(before)), ground);
  if (runner.by_hand && runner.keys != Vec2()) {
    move_by_keys(c.map, runner.body, runner.keys * stride);
  } else {
    runner.body.walk(stride, turn_per_tick);
  }
  runner.motion = unit_or(runner.body.position - before);

  const HunterSettings& eyes = c.params.enemy;
  const std::vector<Cell>& seen =
      c.scratch.lookout.view(c.scratch.surveyor.sight(c.map), cell_at(state.hunter.body.position),
                             {state.hunter.body.heading, eyes.fov, eyes.range}, eyes.notice_radius);
  const bool in_sight = std::ranges::find(seen, cell_at(runner.body.position)) != seen.end();
  if (in_sight && !state.in_sight) ++state.sightings;
  if (!in_sight && state.in_sight) ++state.searches;
  if (!in_sight && state.searches > 0) ++state.search_ticks;
  state.in_sight = in_sight;
  const auto sighting =
      in_sight ? std::optional(Hunter::Sighting{runner.body.position, runner.motion}) : std::nullopt;
  state.hunter.step(c.map, c.scratch.surveyor, c.params.enemy, seen, sighting);
  if (in_sight && distance(state.hunter.body.position, runner.body.position) < catch_distance)
    state.caught_tick = c.tick;
}

}  // namespace sandpit::scenes::terrain
