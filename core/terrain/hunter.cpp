#include "sandpit/core/terrain/hunter.hpp"

#include <algorithm>

#include "sandpit/core/math/elementary.hpp"
#include "sandpit/core/path/refine.hpp"
#include "sandpit/core/terrain/belief.hpp"

namespace sandpit::terrain {
namespace {

constexpr int ticks_per_second = 60;
constexpr double turn_per_tick = 0.12;  // Radians.
// Belief then travels a little faster than someone on foot.
constexpr int ticks_per_spread = 6;
constexpr std::int32_t oldest_age = 1'000'000'000;
// Every guess starts in the prey's last cell, which is usually still in view: they need time to leave it.
constexpr int ticks_of_grace = 18;
constexpr int ticks_per_plan = 30;

double seconds_of(int ticks) { return static_cast<double>(ticks) / ticks_per_second; }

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
  const Cell here = cell_at(body.position);
  std::vector<Cell> seen = sight.cone(here, {body.heading, settings.fov, settings.range});
  if (settings.notice_radius <= 0) return seen;
  const std::vector<Cell> near = sight.cone(here, {body.heading, 360, settings.notice_radius});
  std::erase_if(seen, [&](Cell cell) { return length(centre_of(cell - here)) <= settings.notice_radius; });
  seen.insert(seen.end(), near.begin(), near.end());
  return seen;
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
  const Mode next = belief.peak() > 0 ? Mode::search : Mode::patrol;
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

/// It keeps to a target until it has seen it, or it would dither between cells that are nearly equal.
void Hunter::keep_a_target(const Map& map, Surveyor& surveyor) {
  const bool settled = has_target && (last_seen[map.index_of(target)] == age || !body.is_walking());
  if (!has_target || settled) choose_target(map, surveyor);
}

void Hunter::update_forecast(const Map& map, const HunterSettings& settings, const std::vector<Cell>& seen,
                             Forecast& forecast) {
  if (mode == Mode::chase) {
    // Chasing, its target was the prey's cell.
    forecast = Forecast(map, target, prey_heading, settings.heading_bias, settings.speed);
    mode = Mode::search;
    has_target = false;
  }
  lost_for = std::min(lost_for + 1, oldest_age);
  const bool is_due = lost_for % ticks_per_spread == 0;
  if (is_due && lost_for >= ticks_of_grace) forecast.rule_out(map, seen, seconds_of(lost_for));
  if (!settings.believes || lost_for > settings.belief_seconds * ticks_per_second ||
      !forecast.has_guesses()) {
    forecast = {};
    mode = Mode::patrol;
    has_target = false;
  }
  if (is_due || mode == Mode::patrol) forecast.paint(belief, seconds_of(lost_for));
}

void Hunter::follow_forecast(const Map& map, Surveyor& surveyor, const HunterSettings& settings,
                             const Forecast& forecast) {
  // Until the view has thinned the guesses, the best that it can do is to run on to where the prey was.
  if (lost_for < ticks_of_grace) return;
  if (has_target && body.is_walking() && lost_for % ticks_per_plan != 0) return;
  const auto goal =
      forecast.best_goal(map, {body.position, settings.speed, settings.range},
                         has_target ? std::optional(target) : std::nullopt, seconds_of(lost_for));
  if (!goal) return keep_a_target(map, surveyor);
  if (!has_target || *goal != target || !body.is_walking()) surveyor.send(map, body, *goal);
  target = *goal;
  has_target = true;
}

void Hunter::remember(const Map& map, const std::vector<Cell>& seen) {
  age = std::min(age + 1, oldest_age);
  for (const Cell cell : seen) last_seen[map.index_of(cell)] = age;
}

void Hunter::chase(const Map& map, Surveyor& surveyor, const Sighting& prey) {
  const Cell cell = cell_at(prey.position);
  std::ranges::fill(belief.values, 0.0F);
  belief[cell] = 1;
  prey_heading = prey.heading;
  lost_for = 0;
  if (mode != Mode::chase || cell != target || !body.is_walking()) surveyor.send(map, body, cell);
  mode = Mode::chase;
  target = cell;
  has_target = true;
}

void Hunter::move(const Map& map, const HunterSettings& settings, const std::optional<Sighting>& prey) {
  const Vec2 facing = body.heading;
  body.walk(settings.speed / ticks_per_second / std::max(map.at(cell_at(body.position)), ground),
            turn_per_tick);
  if (prey) body.heading = math::turn_toward(facing, prey->position - body.position, turn_per_tick);
}

void Hunter::step(const Map& map, Surveyor& surveyor, const HunterSettings& settings,
                  const std::vector<Cell>& seen, const std::optional<Sighting>& prey) {
  remember(map, seen);
  if (prey) {
    chase(map, surveyor, *prey);
  } else {
    if (mode != Mode::patrol) update_belief(map, surveyor, settings, seen);
    keep_a_target(map, surveyor);
  }
  move(map, settings, prey);
}

void Hunter::step(const Map& map, Surveyor& surveyor, const HunterSettings& settings,
                  const std::vector<Cell>& seen, const std::optional<Sighting>& prey, Forecast& forecast) {
  remember(map, seen);
  if (prey) {
    if (mode == Mode::search) forecast = {};
    chase(map, surveyor, *prey);
  } else {
    if (mode != Mode::patrol) update_forecast(map, settings, seen, forecast);
    mode == Mode::search ? follow_forecast(map, surveyor, settings, forecast) : keep_a_target(map, surveyor);
  }
  move(map, settings, prey);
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
