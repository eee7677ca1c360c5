#pragma once

#include "sandpit/core/base/map.hpp"

namespace sandpit::agents::detail {

/// Moves a route's points onto straight lines between its turns, wherever the body fits and the ground is
/// plain. They stay as many and no farther apart, since a walker that is pushed aside falls back on them.
/// Returns the effort: the points that it looked along.
std::int64_t straighten(std::span<Vec2> points, const Map& map, double radius);

}  // namespace sandpit::agents::detail
