#include "sandpit/core/terrain/hunter.hpp"

#include <algorithm>

#include "sandpit/core/base/ticks.hpp"
#include "sandpit/core/math/elementary.hpp"
#include "sandpit/core/path/refine.hpp"
#include "sandpit/core/terrain/belief.hpp"
#include "sandpit/core/terrain/lookout.hpp"

namespace sandpit::terrain {
namespace {

constexpr double turn_per_tick = 0.12;  // Radians.
// Belief then travels a little faster than someone on foot.
constexpr int ticks_per_spread = 6;
constexpr std::int32_t oldest_age = 1'000'000'000;

}  // namespace

const Sight& Surveyor::sight(const Map& map) {
  if (sight_.map() != map) sight_ = Sight(map);
  return sight_;
}

path::Pathfinder& Surveyor::finder(const Map& map) {
  finder_.set_map(map);
  return finder_;
}

void Surveyor::send(const Map& map, path::Walker& walker, Cell goal) {
  const path::Result way = finder(map).find(cell_at(walker.position), goal, {.nearest = true});
  walker.follow(map, path::refine(finder_.grid(), way.cells, true, true).last_stage());
}

void Hunter::conform(const Map& map) {
  if (!belief.fits(map)) last_seen.assign(map.cell_count(), 0);
  belief.conform(map);
  body.escape_walls(map);
  if (body.is_blocked(map)) body.stop();
  has_target = false;
}

std::vector<Cell> Hunter::view(const Sight& sight, const HunterSettings& settings) const {
  return Lookout().view(sight, cell_at(body.position), {body.heading, settings.fov, settings.range},
                        settings.notice_radius);
}

void Hunter::update_belief(const Map& map, Surveyor& surveyor, const HunterSettings& settings,
                           const std::vector<Cell>& seen) {
  // Spread first, and twice when the prey has just gone: its last cell is usually still in view, and about to
  // be cleared.
  const int steps = lost_for == 0 ? 2 : static_cast<int>(lost_for % ticks_per_spread == 0);
  spread_belief(surveyor.spreader, map, belief, prey_heading, settings.heading_bias, steps);
  for (const Cell cell : seen) belief[cell] = 0;
  const bool forgotten = !settings.believes || ++lost_for > settings.belief_seconds * ticks_per_second;
  if (forgotten) std::ranges::fill(belief.values, 0.0F);
  const Mode next = belief.at(target) > 0 || belief.peak() > 0 ? Mode::search : Mode::patrol;
  if (next != mode) has_target = false;
  mode = next;
}

/// The strongest belief, or on patrol the cell unseen for longest; then the nearest, then the first in row
/// order.
void Hunter::choose_target(const Map& map, Surveyor& surveyor) {
  const Cell here = cell_at(body.position);
  path::Pathfinder& finder = surveyor.finder(map);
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
  if (has_target) surveyor.send(map, body, target);
}

void Hunter::step(const Map& map, Surveyor& surveyor, const HunterSettings& settings,
                  const std::vector<Cell>& seen, const std::optional<Sighting>& prey) {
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
    if (mode != Mode::chase || cell != target || !body.is_walking()) surveyor.send(map, body, cell);
    mode = Mode::chase;
    target = cell;
    has_target = true;
  } else {
    if (mode != Mode::patrol) update_belief(map, surveyor, settings, seen);
    // It keeps to a target until it has seen it, or it would dither between cells that are nearly equal.
    const bool settled = has_target && (last_seen[map.index_of(target)] == age || !body.is_walking());
    if (!has_target || settled) choose_target(map, surveyor);
  }
  const Vec2 facing = body.heading;
  body.walk(settings.speed / ticks_per_second / std::max(map.at(cell_at(body.position)), ground),
            turn_per_tick);
  if (prey) body.heading = math::turn_toward(facing, prey->position - body.position, turn_per_tick);
}

void Hunter::fields(Archive& a) {
  a("body", body);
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
  return body.is_sound() && mode <= Mode::search && (!has_target || map.contains(target)) &&
         belief.fits(map) && last_seen.size() == map.cell_count() && is_age(age) && is_age(lost_for) &&
         std::ranges::all_of(last_seen, is_age) && length(prey_heading) < 2;
}

}  // namespace sandpit::terrain
