#include "sandpit/core/grid/line.hpp"
#include "sandpit/core/math/elementary.hpp"
#include "sandpit/core/path/components.hpp"
#include "sandpit/core/path/distances.hpp"
#include "scenes/terrain/terrain.hpp"

namespace sandpit::scenes::terrain {
namespace {

constexpr double catch_distance = 0.8;
constexpr double turn_per_tick = 0.25;  // Radians.
constexpr int refuge_reach = 12;        // Cells.
constexpr double alarm_distance = 12;

/// A cell near by that it reaches well before the enemy could, and best of all one that the enemy cannot see.
Cell choose_refuge(Scene::Context c) {
  // Only the neighbourhood is searched, so the cost is the same on any map.
  const Cell here = cell_at(c.state.runner.body.position);
  constexpr int reach = 2 * refuge_reach;
  const Cell corner = here - Cell{reach, reach};
  std::vector<Terrain> cells;
  for (int y = 0; y <= 2 * reach; ++y) {
    for (int x = 0; x <= 2 * reach; ++x) cells.push_back(c.map.at(corner + Cell{x, y}));
  }
  path::SearchGrid grid;
  grid.sync(Map(2 * reach + 1, 2 * reach + 1, cells));
  const Cell foe = cell_at(c.state.hunter.body.position) - corner;
  if (!grid.map().is_open(foe) || !c.map.is_open(here)) return here;
  const std::vector<path::Cost> mine = path::distances(grid, here - corner);
  const std::vector<path::Cost> theirs = path::distances(grid, foe);

  Cell best = here;
  double best_score = -1e9;
  for (int index = 0; index < std::ssize(mine); ++index) {
    const double my_way = path::to_cells(mine[index]);
    if (my_way > refuge_reach) continue;
    const double their_way = std::min<double>(path::to_cells(theirs[index]), reach);
    const Cell cell = grid.cell_of(index);
    const double score = their_way - 0.7 * my_way + (line_of_sight(grid, foe, cell) ? 0 : 5) -
                         (my_way >= their_way ? 20 : 0) + c.state.runner.random.unit();
    if (score <= best_score) continue;
    best_score = score;
    best = cell + corner;
  }
  return best;
}

/// It runs for cover when it sees the enemy near, and otherwise lies low, moving on now and then.
void think(Scene::Context c) {
  Player& runner = c.state.runner;
  if (runner.ticks_to_think > 0) {
    --runner.ticks_to_think;
    return;
  }
  const Cell here = cell_at(runner.body.position);
  const Vec2 foe = c.state.hunter.body.position;
  runner.ticks_to_think = 10;
  if (distance(foe, runner.body.position) < alarm_distance && line_of_sight(c.map, here, cell_at(foe))) {
    c.scratch.surveyor.send(c.map, runner.body, choose_refuge(c));
    runner.ticks_to_think = 45;
  } else if (!runner.body.is_walking() && runner.random.chance(0.03)) {
    const Cell stroll = here + Cell{runner.random.between(-8, 8), runner.random.between(-8, 8)};
    if (c.map.is_open(stroll)) c.scratch.surveyor.send(c.map, runner.body, stroll);
  }
}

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
  if (c.params.bot && !runner.by_hand) think(c);
  const Vec2 before = runner.body.position;
  const double stride =
      c.params.player_speed * sim::tick_seconds / std::max(c.map.at(cell_at(before)), ground);
  if (runner.by_hand && runner.keys != Vec2()) {
    move_by_keys(c.map, runner.body, runner.keys * stride);
  } else {
    runner.body.walk(stride, turn_per_tick);
  }
  runner.motion = unit_or(runner.body.position - before);

  const std::vector<Cell> seen = state.hunter.view(c.scratch.surveyor.sight(c.map), c.params.enemy);
  const bool in_sight = std::ranges::find(seen, cell_at(runner.body.position)) != seen.end();
  if (in_sight && !state.in_sight) ++state.sightings;
  state.in_sight = in_sight;
  const auto sighting =
      in_sight ? std::optional(Hunter::Sighting{runner.body.position, runner.motion}) : std::nullopt;
  state.hunter.step(c.map, c.scratch.surveyor, c.params.enemy, seen, sighting);
  if (in_sight && distance(state.hunter.body.position, runner.body.position) < catch_distance)
    state.caught_tick = c.tick;
}

}  // namespace sandpit::scenes::terrain
