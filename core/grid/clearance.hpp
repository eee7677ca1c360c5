#pragma once

#include "sandpit/core/base/map.hpp"

/// Distances from walls. A wall is its cell's whole square, and beyond the map is wall.
namespace sandpit {

/// The point of a cell's square that is nearest to `point`.
inline Vec2 nearest_in(Cell cell, Vec2 point) {
  return Bounds{centre_of(cell), centre_of(cell)}.grown(0.5).clamp(point);
}

double distance_to_segment(Vec2 point, Vec2 from, Vec2 to);

/// Whether the segment is nearer than `reach` to a wall. Takes time in proportion to the area swept.
bool comes_near_wall(const Map& map, Vec2 from, Vec2 to, double reach);

}  // namespace sandpit
