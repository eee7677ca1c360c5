#pragma once

#include "sandpit/core/terrain/influence.hpp"

namespace sandpit::terrain {

/// Lets a belief about where someone is seep through the map, by about a cell a step. It leans toward their
/// last `heading`, a unit vector or zero, by `bias`, of which 1 is usual.
inline void spread_belief(Spreader& spreader, const Map& map, Layer& belief, Vec2 heading, double bias,
                          int steps) {
  constexpr double drift_per_bias = 0.25;
  const Spread spread{.decay = 0.05, .growth = 0.4, .drift = heading * (bias * drift_per_bias)};
  for (int step = 0; step < steps; ++step) spreader.step(map, belief, spread);
}

}  // namespace sandpit::terrain
