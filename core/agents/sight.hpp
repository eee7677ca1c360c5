#pragma once

#include "sandpit/core/base/map.hpp"

namespace sandpit::agents {

/// Where an agent looks from, and how well.
struct Eyes {
  Vec2 position;
  Vec2 facing{1, 0};  ///< A unit vector.
  double fov = 110;   ///< Degrees, from edge to edge.
  double range = 10;  ///< Cells.
  /// Whatever is this near is sensed all round, though not through a wall.
  double close_range = 1;
};

/// Whether the segment touches no wall's closed square: grazing a corner blocks it.
bool is_line_clear(const Map& map, Vec2 from, Vec2 to);
bool sees(const Map& map, const Eyes& eyes, Vec2 point);

}  // namespace sandpit::agents
