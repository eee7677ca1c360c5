#pragma once

#include "sandpit/core/crowd/ground.hpp"

/// Figures that describe a crowd at one moment. Each is 0 where there is nothing to measure.
namespace sandpit::crowd {

/// In cells a second.
double mean_speed_of(const Agents& agents);

/// The side, in cells, of the squares in which `density_of` counts.
inline constexpr int density_square = 4;
/// How crowded it is for the average agent: the others in its square, for each open cell of that square.
double density_of(const Agents& agents, const Ground& ground);

/// 1 if all circle `centre` the same way, and 0 if they head straight to or from it, or circle it both ways.
double rotation_of(const Agents& agents, Vec2 centre);

/// Where two groups meet. An agent's tag is its group.
struct Meeting {
  int first_group = 0;
  int second_group = 1;
  Bounds area;
  /// A unit vector: how the first moves as seen from the second. Lanes and stripes both lie along it, since
  /// that is the only way in which they can slide past each other.
  Vec2 along;
};
/// Cuts the area into strips one cell wide. 0 if the two groups share them at random, and 1 if they share
/// none.
double lane_order_of(const Agents& agents, const Meeting& meeting);

}  // namespace sandpit::crowd
