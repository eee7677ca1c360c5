#pragma once

#include <hwy/base.h>

#include <bit>
#include <tuple>

#include "sandpit/core/crowd/detail/flight.hpp"
#include "sandpit/core/math/elementary.hpp"

/// A Flight's arithmetic, as loops over lanes with no branches. They are inlined, so that the compiler
/// vectorises them for the instruction set of their caller.
namespace sandpit::crowd::detail {

// What a weight of 1 stands for. Accelerations grow with the speed, so that turning circles keep their size.
inline constexpr double separation_gain = 14;
inline constexpr double alignment_rate = 4;  // A second.
inline constexpr double cohesion_gain = 3;
inline constexpr double wall_gain = 7;
inline constexpr double target_gain = 1.2;
inline constexpr double lure_gain = 3;
inline constexpr double wander_gain = 0.5;
inline constexpr float cruise_rate = 3;  // A second.
inline constexpr float hardest_push = 8;

/// One axis of a batch, in cells and seconds.
struct Axis {
  Lanes<float> velocity, separation, alignment, cohesion;
};

/// The grid's batches are one run of places, which can be copied whole.
HWY_INLINE bool is_a_run(const Batch& batch) {
  int differences = batch_size - batch.size;
  for (int lane = 0; lane < batch_size; ++lane) differences |= batch.index[lane] - batch.index[0] - lane;
  return differences == 0;
}

HWY_INLINE Lanes<std::int32_t> lanes_of(const Agents::Column& column, const Batch& batch, bool is_run) {
  Lanes<std::int32_t> lanes;
  const std::int32_t* values = column.data();
  if (is_run) {
    for (int lane = 0; lane < batch_size; ++lane) lanes[lane] = values[batch.index[0] + lane];
  } else {
    for (int lane = 0; lane < batch_size; ++lane) lanes[lane] = values[batch.index[lane]];
  }
  return lanes;
}

/// Rounded once, as a cast would; but only 32 bits convert in vectors. Sums are below 2^51.
HWY_INLINE Lanes<float> floats_of(const Lanes<std::int64_t>& sums) {
  constexpr double with_a_last_bit_of_one = 0x1.8p52;
  constexpr auto its_bits = std::bit_cast<std::int64_t>(with_a_last_bit_of_one);
  Lanes<float> floats;
  for (int lane = 0; lane < batch_size; ++lane)
    floats[lane] = static_cast<float>(std::bit_cast<double>(sums[lane] + its_bits) - with_a_last_bit_of_one);
  return floats;
}

HWY_INLINE Axis social_axis(const Flight& flight, const Batch& batch, int axis,
                            const Lanes<std::int32_t>& own) {
  const Lanes<float> count = floats_of(batch.sums[Batch::count]);
  const Lanes<float> offset = floats_of(batch.sums[Batch::offset_x + axis]);
  const Lanes<float> velocity = floats_of(batch.sums[Batch::velocity_x + axis]);
  const Lanes<float> push = floats_of(batch.sums[Batch::push_x + axis]);
  constexpr float cells = 1.0F / units_per_cell;
  Axis out;
  for (int lane = 0; lane < batch_size; ++lane) {
    const float share = 1 / std::max(count[lane] - 1, 1.0F);
    out.velocity[lane] = static_cast<float>(own[lane]) * cells;
    out.separation[lane] = push[lane] * flight.apart;
    out.alignment[lane] = (velocity[lane] * cells - count[lane] * out.velocity[lane]) * share * flight.along;
    out.cohesion[lane] = offset[lane] * share * flight.together;
  }
  return out;
}

HWY_INLINE void limit_separation(Axis& x, Axis& y, float hardest) {
  for (int lane = 0; lane < batch_size; ++lane) {
    const float size =
        std::sqrt(x.separation[lane] * x.separation[lane] + y.separation[lane] * y.separation[lane]);
    const float scale = hardest / std::max(size, hardest);
    x.separation[lane] *= scale;
    y.separation[lane] *= scale;
  }
}

inline Forces outside_forces(Vec2 at, int id, const Ground& ground, const FlockRules& rules,
                             const Pulls& pulls) {
  return {.walls = ground.wall_push(at) * (wall_gain * rules.wall_avoidance * rules.speed) +
                   pulls.roost.pull(at) * rules.speed,
          .target = pulls.toward_target(at, id) * (target_gain * rules.target * rules.speed),
          .lures = pulls.lured(at) * (lure_gain * rules.speed)};
}

inline void turn_at_random(Lanes<std::int32_t>& vx, Lanes<std::int32_t>& vy, const Lanes<std::int32_t>& ids,
                           double widest, std::uint64_t seed) {
  constexpr double fastest = top_speed * units_per_cell;
  for (int lane = 0; lane < batch_size; ++lane) {
    const Vec2 turn = math::direction(noise(seed, ids[lane]).x * widest);
    const Vec2 turned = limited(rotated(centre_of({vx[lane], vy[lane]}), turn), fastest);
    vx[lane] = static_cast<std::int32_t>(turned.x);
    vy[lane] = static_cast<std::int32_t>(turned.y);
  }
}

HWY_INLINE void fly_in_lanes(const Flight& flight, const Batch& batch, const Agents& before, Agents& after) {
  const Ground& ground = flight.ground;
  const FlockRules& rules = flight.rules;
  const Pulls& pulls = flight.pulls;
  const bool is_run = is_a_run(batch);
  Axis x = social_axis(flight, batch, 0, lanes_of(before.vx, batch, is_run));
  Axis y = social_axis(flight, batch, 1, lanes_of(before.vy, batch, is_run));
  limit_separation(x, y, flight.hardest);
  const Lanes<std::int32_t> ids = lanes_of(before.id, batch, is_run);
  const Lanes<std::int32_t> tags = lanes_of(before.tag, batch, is_run);
  const bool is_pulled = !pulls.targets.empty() || !pulls.lures.empty() || pulls.roost.strength != 0;
  const double whim = wander_gain * rules.wander * rules.speed;
  Lanes<float> other_x, other_y;

  const auto is_lane_near_wall = [&](int lane) {
    return ground.is_near_wall({batch.x[lane] >> unit_bits, batch.y[lane] >> unit_bits});
  };
  bool is_near_wall = false;
  for (int lane = 0; lane < batch_size; ++lane) is_near_wall |= is_lane_near_wall(lane);
  for (int lane = 0; lane < batch_size; ++lane) {
    const Vec2 wish = noise(pulls.seed, ids[lane]) * whim;
    other_x[lane] = static_cast<float>(wish.x);
    other_y[lane] = static_cast<float>(wish.y);
  }
  for (int lane = 0; lane < batch.size && (is_pulled || is_near_wall); ++lane) {
    if (!is_pulled && !is_lane_near_wall(lane)) continue;
    const Forces forces =
        outside_forces(position_of(batch.x[lane], batch.y[lane]), ids[lane], ground, rules, pulls);
    const Vec2 sum = forces.walls + forces.target + forces.lures;
    other_x[lane] += static_cast<float>(sum.x);
    other_y[lane] += static_cast<float>(sum.y);
  }
  constexpr auto seconds = static_cast<float>(step_seconds);
  constexpr auto fastest = static_cast<float>(top_speed);
  const auto cruise = static_cast<float>(rules.speed);
  Lanes<std::int32_t> next_x, next_y;
  for (int lane = 0; lane < batch_size; ++lane) {
    const float vx = x.velocity[lane] +
                     (x.separation[lane] + x.alignment[lane] + x.cohesion[lane] + other_x[lane]) * seconds;
    const float vy = y.velocity[lane] +
                     (y.separation[lane] + y.alignment[lane] + y.cohesion[lane] + other_y[lane]) * seconds;
    const float speed = std::sqrt(vx * vx + vy * vy) + 1e-6F;
    const float scale =
        std::min(speed + (cruise - speed) * (cruise_rate * seconds), fastest) / speed * units_per_cell;
    next_x[lane] = static_cast<std::int32_t>(vx * scale);
    next_y[lane] = static_cast<std::int32_t>(vy * scale);
  }
  if (rules.noise > 0) turn_at_random(next_x, next_y, ids, rules.noise * math::pi, pulls.step_seed);
  Lanes<std::int32_t> xs, ys;
  for (int lane = 0; lane < batch_size; ++lane) {
    xs[lane] = batch.x[lane] + Ground::step_of(next_x[lane]);
    ys[lane] = batch.y[lane] + Ground::step_of(next_y[lane]);
  }
  const bool may_meet_something = is_near_wall || ground.period();
  for (int lane = 0; lane < batch.size && may_meet_something; ++lane) {
    const Motion moved = ground.moved({batch.x[lane], batch.y[lane], next_x[lane], next_y[lane]}, 0.5);
    std::tie(xs[lane], ys[lane], next_x[lane], next_y[lane]) = std::tie(moved.x, moved.y, moved.vx, moved.vy);
  }
  const auto store = [&batch, is_run](Agents::Column& column, Lanes<std::int32_t> lanes) {
    std::int32_t* values = column.data();
    if (is_run) {
      std::ranges::copy(lanes, values + batch.index[0]);
    } else {
      for (int lane = 0; lane < batch.size; ++lane) values[batch.index[lane]] = lanes[lane];
    }
  };
  store(after.x, xs);
  store(after.y, ys);
  store(after.vx, next_x);
  store(after.vy, next_y);
  store(after.id, ids);
  store(after.tag, tags);
}

}  // namespace sandpit::crowd::detail
