#pragma once

#include <hwy/base.h>

#include "sandpit/core/crowd/detail/flight.hpp"
#include "sandpit/core/math/elementary.hpp"

/// A Flight's arithmetic, as loops with no branches. They are inlined, so that the compiler vectorises them
/// for the instruction set of their caller.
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

/// A working copy of the agents of a strip or a batch. Steering one agent is a long chain of divisions and
/// square roots, and the processor overlaps those chains only if one loop has many of them.
struct Flyers {
  template <class T>
  using Column = std::array<T, Strip::capacity>;

  // Clearing the columns would take longer than flying a batch, so only what is used is filled.
  alignas(64) Column<std::int32_t> x, y, vx, vy, id;
  std::array<Column<float>, Batch::sum_count> sums;
  Column<float> other_x, other_y;  ///< The accelerations that do not come from neighbours.
  int size;

  /// Loops run over whole vectors, which spares them a second version for the remainder.
  int padded_size() const { return (size + batch_size - 1) & -batch_size; }

  HWY_INLINE void take(const Batch& batch, const Agents& agents) {
    // Only 32 bits convert in vectors. This rounds once, as a cast would, for sums below 2^51.
    constexpr double with_a_last_bit_of_one = 0x1.8p52;
    constexpr auto its_bits = std::bit_cast<std::int64_t>(with_a_last_bit_of_one);
    size = batch.size;
    for (int lane = 0; lane < batch_size; ++lane) {
      x[lane] = batch.x[lane];
      y[lane] = batch.y[lane];
      vx[lane] = agents.vx[batch.index[lane]];
      vy[lane] = agents.vy[batch.index[lane]];
      id[lane] = agents.id[batch.index[lane]];
    }
    for (int sum = 0; sum < Batch::sum_count; ++sum) {
      for (int lane = 0; lane < batch_size; ++lane)
        sums[sum][lane] = static_cast<float>(std::bit_cast<double>(batch.sums[sum][lane] + its_bits) -
                                             with_a_last_bit_of_one);
    }
  }

  HWY_INLINE void take(const Strip& strip, const Agents& agents) {
    size = strip.places.size();
    const int padded = padded_size();
    const auto copy = [&](const Agents::Column& from, Column<std::int32_t>& to) {
      std::fill_n(&to[padded - batch_size], batch_size, 0);
      std::copy_n(&from[strip.places.first], size, to.begin());
    };
    copy(agents.x, x);
    copy(agents.y, y);
    copy(agents.vx, vx);
    copy(agents.vy, vy);
    copy(agents.id, id);
    for (int sum = 0; sum < Batch::sum_count; ++sum) {
      for (int i = 0; i < padded; ++i) sums[sum][i] = static_cast<float>(strip.sums[sum][i]);
    }
  }
};

/// One agent along one axis, in cells and seconds.
struct Axis {
  float velocity, separation, alignment, cohesion;

  float next_velocity(float other) const {
    return velocity + (separation + alignment + cohesion + other) * static_cast<float>(step_seconds);
  }
};

struct Steering {
  Axis x, y;
};

HWY_INLINE Steering steering_of(const Flyers& flyers, int i, const Gains& gains) {
  constexpr float cells = 1.0F / units_per_cell;
  const float count = flyers.sums[Batch::count][i];
  const float share = 1 / std::max(count - 1, 1.0F);
  const auto along = [&](int axis, std::int32_t own) {
    const float velocity = static_cast<float>(own) * cells;
    return Axis{velocity, flyers.sums[Batch::push_x + axis][i] * gains.apart,
                (flyers.sums[Batch::velocity_x + axis][i] * cells - count * velocity) * share * gains.along,
                flyers.sums[Batch::offset_x + axis][i] * share * gains.together};
  };
  Axis x = along(0, flyers.vx[i]);
  Axis y = along(1, flyers.vy[i]);
  const float push = std::sqrt(x.separation * x.separation + y.separation * y.separation);
  const float scale = gains.hardest / (push < gains.hardest ? gains.hardest : push);
  x.separation *= scale;
  y.separation *= scale;
  return {x, y};
}

HWY_INLINE void wander(Flyers& flyers, const Flight& flight) {
  const double whim = wander_gain * flight.rules.wander * flight.rules.speed;
  const std::uint64_t seed = flight.pulls.seed;
  const int padded = flyers.padded_size();
  for (int i = 0; i < padded; ++i) {
    const Vec2 wish = noise(seed, flyers.id[i]) * whim;
    flyers.other_x[i] = static_cast<float>(wish.x);
    flyers.other_y[i] = static_cast<float>(wish.y);
  }
}

HWY_INLINE void accelerate(Flyers& flyers, const Flight& flight) {
  constexpr auto seconds = static_cast<float>(step_seconds);
  constexpr auto fastest = static_cast<float>(top_speed);
  const auto cruise = static_cast<float>(flight.rules.speed);
  const Gains gains = flight.gains;
  const int padded = flyers.padded_size();
  for (int i = 0; i < padded; ++i) {
    const Steering steering = steering_of(flyers, i, gains);
    const float vx = steering.x.next_velocity(flyers.other_x[i]);
    const float vy = steering.y.next_velocity(flyers.other_y[i]);
    const float speed = std::sqrt(vx * vx + vy * vy) + 1e-6F;
    const float wanted = speed + (cruise - speed) * (cruise_rate * seconds);
    const float scale = (fastest < wanted ? fastest : wanted) / speed * units_per_cell;
    flyers.vx[i] = static_cast<std::int32_t>(vx * scale);
    flyers.vy[i] = static_cast<std::int32_t>(vy * scale);
  }
}

/// As `Ground::moved` does where there is no wall. A period of 0 changes nothing.
HWY_INLINE void move_freely(Flyers& flyers, Cell period) {
  const auto moved = [](std::int32_t place, std::int32_t velocity, int whole) {
    const std::int32_t next = place + Ground::step_of(velocity);
    return next + (next < 0 ? whole : 0) - (next >= whole ? whole : 0);
  };
  const int padded = flyers.padded_size();
  for (int i = 0; i < padded; ++i) {
    flyers.x[i] = moved(flyers.x[i], flyers.vx[i], period.x);
    flyers.y[i] = moved(flyers.y[i], flyers.vy[i], period.y);
  }
}

}  // namespace sandpit::crowd::detail
