#include "scenes/terrain/hunter.hpp"

#include <algorithm>

#include "sandpit/core/base/ticks.hpp"
#include "sandpit/core/terrain/belief.hpp"

namespace sandpit::scenes::terrain {
namespace {

// Belief then travels a little faster than someone on foot.
constexpr int ticks_per_spread = 6;
constexpr std::int32_t oldest_age = 1'000'000'000;

}  // namespace

void Hunter::conform(const Map& map) {
  if (!belief.fits(map)) last_seen.assign(map.cell_count(), 0);
  belief.conform(map);
  has_target = false;
}

void Hunter::update_belief(Runners& runners, const HunterSettings& settings, const std::vector<Cell>& seen) {
  // Spread first, and twice when the prey has just gone: its last cell is usually still in view, and about to
  // be cleared.
  const int steps = lost_for == 0 ? 2 : static_cast<int>(lost_for % ticks_per_spread == 0);
  spread_belief(runners.tables.spreader, runners.map, belief, prey_heading, settings.heading_bias, steps);
  for (const Cell cell : seen) belief[cell] = 0;
  const bool forgotten = !settings.believes || ++lost_for > settings.belief_seconds * ticks_per_second;
  if (forgotten) std::ranges::fill(belief.values, 0.0F);
  const Mode next = belief.at(target) > 0 || belief.peak() > 0 ? Mode::search : Mode::patrol;
  if (next != mode) has_target = false;
  mode = next;
}

/// The strongest belief, or on patrol the cell unseen for longest; then the nearest, then the first in row
/// order.
void Hunter::choose_target(Runners& runners) {
  const Map& map = runners.map;
  const Cell here = cell_at(runners.body(enemy_agent).position);
  path::Pathfinder& finder = runners.tables.finder(map);
  std::pair<double, std::int64_t> best;
  has_target = false;
  for (Cell cell; cell.y < map.height(); ++cell.y) {
    for (cell.x = 0; cell.x < map.width(); ++cell.x) {
      const double appeal =
          mode == Mode::search ? static_cast<double>(belief.at(cell)) : -last_seen[map.index_of(cell)];
      const std::pair rank(-appeal, squared_distance(cell, here));
      if ((has_target && rank >= best) || cell == here || !finder.connected(here, cell)) continue;
      best = rank;
      target = cell;
      has_target = true;
    }
  }
  if (has_target) runners.send(enemy_agent, target);
}

void Hunter::step(Runners& runners, const HunterSettings& settings, const std::vector<Cell>& seen,
                  const std::optional<Sighting>& prey) {
  const Map& map = runners.map;
  age = std::min(age + 1, oldest_age);
  for (const Cell cell : seen) last_seen[map.index_of(cell)] = age;
  if (prey) {
    const Cell cell = cell_at(prey->position);
    // In a chase, it believes in no cell but its target.
    if (mode != Mode::chase) std::ranges::fill(belief.values, 0.0F);
    if (belief.contains(target)) belief[target] = 0;
    belief[cell] = 1;
    prey_heading = prey->heading;
    lost_for = 0;
    if (mode != Mode::chase || cell != target || !runners.is_walking(enemy_agent))
      runners.send(enemy_agent, cell);
    mode = Mode::chase;
    target = cell;
    has_target = true;
  } else {
    if (mode != Mode::patrol) update_belief(runners, settings, seen);
    // It keeps to a target until it has seen it, or it would dither between cells that are nearly equal.
    const bool settled =
        has_target && (last_seen[map.index_of(target)] == age || !runners.is_walking(enemy_agent));
    if (!has_target || settled) choose_target(runners);
  }
}

void Hunter::fields(Archive& a) {
  a("mode", mode);
  a("target", target);
  a("has_target", has_target);
  a("belief", belief);
  a("last_seen", last_seen);
  a("age", age);
  a("lost_for", lost_for);
  a("prey_heading", prey_heading);
}

bool Hunter::fits(const Map& map) const {
  const auto is_age = [](std::int32_t ticks) { return ticks >= 0 && ticks <= oldest_age; };
  return mode <= Mode::search && (!has_target || map.contains(target)) && belief.fits(map) &&
         last_seen.size() == map.cell_count() && is_age(age) && is_age(lost_for) &&
         std::ranges::all_of(last_seen, is_age) && length(prey_heading) < 2;
}

}  // namespace sandpit::scenes::terrain
