#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>

#include "sandpit/core/math/cell.hpp"

namespace sandpit::path {

/// A path's cost in fixed point.
using Cost = std::uint64_t;

// Their ratio is a continued-fraction convergent of the square root of 2. Two paths are therefore ordered
// as their real costs are, unless their diagonal steps differ by more than `straight_cost`, which no two
// shortest paths on a map within the size limit do. The dearest such path stays below 2^59.
inline constexpr Cost straight_cost = 543'339'720;
inline constexpr Cost diagonal_cost = 768'398'401;
inline constexpr Cost infinite_cost = std::numeric_limits<Cost>::max();

inline double to_cells(Cost cost) { return static_cast<double>(cost) / straight_cost; }
inline Cost step_cost(int direction) { return direction % 2 == 0 ? straight_cost : diagonal_cost; }

inline Cost octile_cost(Cell offset) {
  const int across = std::abs(offset.x);
  const int down = std::abs(offset.y);
  return std::max(across, down) * straight_cost + std::min(across, down) * (diagonal_cost - straight_cost);
}

/// Rounded down.
inline Cost euclidean_cost(Cell offset) {
  return static_cast<std::int64_t>(length(centre_of(offset)) * straight_cost);
}

/// A grid path that is cheaper than `cost` is cheaper by at least this much, since |a + b√2| is at least
/// 1 / (|a| + |b|√2) for whole a and b. It lets a search drop ties even when its heuristic is rounded.
inline Cost least_improvement(Cost cost) {
  return std::max<Cost>(straight_cost / (2 * (cost / straight_cost) + 3), 2) - 1;
}

}  // namespace sandpit::path
