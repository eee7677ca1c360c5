#pragma once

#include "sandpit/core/agents/body_grid.hpp"

namespace sandpit::agents::detail {

inline constexpr int batch_size = BodyGrid::padding;
inline constexpr int most_neighbours = 10;
inline constexpr int most_walls = 4;
/// A neighbour is ranked by one number: its distance, above so many bits for its place in the grid.
inline constexpr int place_bits = 20;

/// Bodies that follow each other in a row of the grid, each in a lane of the vectors.
struct Batch {
  using Lanes = std::array<float, batch_size>;
  /// As `Limit`. In a lane that has none, the normal is zero.
  struct Limits {
    Lanes normal_x, normal_y, most;
  };

  int first = 0;  ///< In the grid.
  int size = 0;
  std::array<BodyGrid::Stretch, 3> candidates;
  Lanes wish_x, wish_y, speed;
  /// The walls', to which `choose_velocities` adds the neighbours'. The earlier ones come first.
  std::array<Limits, most_walls + 2 * most_neighbours> limits;
  int wall_count = 0;

  int limit_count = 0;
  Lanes velocity_x, velocity_y;
};

/// Every lane is worked out alone, by exactly rounded operations, so the width of the vectors changes
/// nothing.
void choose_velocities(Batch& batch, const BodyGrid& grid, const AvoidanceSettings& settings);

}  // namespace sandpit::agents::detail
