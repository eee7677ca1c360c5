#include "sandpit/core/agents/avoidance.hpp"

#include "sandpit/core/agents/detail/batch.hpp"
#include "sandpit/core/agents/walls.hpp"
#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/portable.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit::agents {
namespace {

using detail::Batch;

static_assert(Avoidance::most_bodies <= std::size_t{1} << detail::place_bits);

/// Keeps the tightest.
void add_wall_limits(Batch& batch, int lane, const Body& body, const Map& map, double step) {
  const double seconds = std::max(wall_seconds, step);
  int count = 0;
  for_each_wall_near(map, body.position, body.radius + body.speed * seconds, [&](Vec2 offset) {
    const auto most = static_cast<float>(std::max(length(offset) - body.radius + wall_slack, 0.0) / seconds);
    int slot = count;
    if (count == detail::most_walls) {
      const auto walls = std::span(batch.limits).first(count);
      const auto loosest =
          std::ranges::max_element(walls, {}, [lane](const auto& one) { return one.most[lane]; });
      if (loosest->most[lane] <= most) return;
      slot = static_cast<int>(loosest - walls.begin());
    } else if (count++ == batch.wall_count) {
      batch.limits[batch.wall_count++] = {};
    }
    const Vec2 normal = unit_or(offset);
    batch.limits[slot].normal_x[lane] = static_cast<float>(normal.x);
    batch.limits[slot].normal_y[lane] = static_cast<float>(normal.y);
    batch.limits[slot].most[lane] = most;
  });
}

/// Fills it with the bodies at `places`, which are in one row. Returns whether any can move.
bool fill(Batch& batch, BodyGrid::Stretch places, const BodyGrid& grid, std::span<const Body> bodies,
          const Map& map, double step) {
  batch.first = places.first;
  batch.size = places.end - places.first;
  batch.wall_count = 0;
  batch.wish_x = batch.wish_y = batch.speed = {};
  bool any_moves = false;
  for (int lane = 0; lane < batch.size; ++lane) {
    const Body& body = bodies[grid.index[places.first + lane]];
    const auto next = std::min<std::size_t>(places.first + lane + 2 * detail::batch_size, bodies.size() - 1);
    portable::prefetch(&bodies[grid.index[next]].wish);
    if (body.speed <= 0) continue;
    any_moves = true;
    // As `limited`, without its branch: most wishes are for just the full speed, and rounding makes that a
    // toss-up.
    const Vec2 wish = body.wish * (body.speed / std::max(length(body.wish), body.speed));
    batch.wish_x[lane] = static_cast<float>(wish.x);
    batch.wish_y[lane] = static_cast<float>(wish.y);
    batch.speed[lane] = static_cast<float>(body.speed);
    if (!map.empty()) add_wall_limits(batch, lane, body, map, step);
  }
  const Cell left = grid.cell_of(bodies[grid.index[places.first]].position);
  const Cell right = grid.cell_of(bodies[grid.index[places.end - 1]].position);
  for (int i = 0; i < 3; ++i) batch.candidates[i] = grid.stretch(left.y - 1 + i, left.x - 1, right.x + 1);
  return any_moves;
}

/// Far enough to see whatever a body could touch in one step.
double least_range(std::span<const Body> bodies, double step) {
  double radius = 0;
  double speed = 0;
  for (const Body& body : bodies) {
    radius = std::max(radius, body.radius);
    speed = std::max(speed, body.speed);
  }
  return radius + 2 * speed * step;
}

}  // namespace

void Avoidance::prepare(std::span<const Body> bodies, const AvoidanceSettings& settings) {
  if (bodies.size() > most_bodies) throw InputError(cat("avoidance takes at most ", most_bodies, " bodies"));
  settings_ = settings;
  settings_.range = std::max(settings.range, least_range(bodies, settings.step));
  grid_.sort(bodies, settings_.range);
}

Vec2 Avoidance::solve_one(int index, std::span<const Body> bodies, const Map& map,
                          const AvoidanceSettings& settings) {
  prepare(bodies, settings);
  const int place = grid_.places[index];
  Batch batch;
  if (!fill(batch, {place, place + 1}, grid_, bodies, map, settings_.step)) return {};
  detail::choose_velocities(batch, grid_, settings_);
  return {batch.velocity_x[0], batch.velocity_y[0]};
}

const std::vector<Vec2>& Avoidance::solve(std::span<const Body> bodies, const Map& map,
                                          const AvoidanceSettings& settings) {
  prepare(bodies, settings);
  velocities_.assign(bodies.size(), {});
  Batch batch;
  for (int row = 0; row < grid_.rows(); ++row) {
    const BodyGrid::Stretch places = grid_.whole_row(row);
    for (int first = places.first; first < places.end; first += detail::batch_size) {
      const int end = std::min(first + detail::batch_size, places.end);
      if (!fill(batch, {first, end}, grid_, bodies, map, settings_.step)) continue;
      detail::choose_velocities(batch, grid_, settings_);
      for (int lane = 0; lane < batch.size; ++lane)
        velocities_[grid_.index[first + lane]] = {batch.velocity_x[lane], batch.velocity_y[lane]};
    }
  }
  return velocities_;
}

std::vector<Limit> Avoidance::limits_on(int index, std::span<const Body> bodies, const Map& map) const {
  const int place = grid_.places[index];
  Batch batch;
  if (!fill(batch, {place, place + 1}, grid_, bodies, map, settings_.step)) return {};
  detail::choose_velocities(batch, grid_, settings_);
  std::vector<Limit> limits;
  for (const Batch::Limits& lanes : std::span(batch.limits).first(batch.limit_count)) {
    const Vec2 normal{lanes.normal_x[0], lanes.normal_y[0]};
    if (normal != Vec2()) limits.push_back({normal, lanes.most[0]});
  }
  return limits;
}

}  // namespace sandpit::agents
