#pragma once

#include "sandpit/core/base/map.hpp"
#include "sandpit/core/grid/box.hpp"
#include "sandpit/core/math/elementary.hpp"
#include "sandpit/core/math/random.hpp"

namespace sandpit::test {

/// The definition, by separating axes: does the segment touch the cell's closed square? Exact for centres.
inline bool touches(Vec2 a, Vec2 b, Cell cell) {
  const Bounds square = Bounds{centre_of(cell), centre_of(cell)}.grown(0.5);
  if (std::max(a.x, b.x) < square.min.x || std::min(a.x, b.x) > square.max.x) return false;
  if (std::max(a.y, b.y) < square.min.y || std::min(a.y, b.y) > square.max.y) return false;
  const Vec2 along = b - a;
  return std::abs(cross(along, centre_of(cell) - a)) <= (std::abs(along.x) + std::abs(along.y)) / 2;
}

inline bool touches_a_wall(const Map& map, Vec2 a, Vec2 b) {
  const Cell from = cell_at(a);
  const Cell to = cell_at(b);
  for (int y = std::min(from.y, to.y) - 1; y <= std::max(from.y, to.y) + 1; ++y) {
    for (int x = std::min(from.x, to.x) - 1; x <= std::max(from.x, to.x) + 1; ++x) {
      if (!map.is_open({x, y}) && touches(a, b, {x, y})) return true;
    }
  }
  return false;
}

/// Of the size of a tool, turned any way.
inline Box random_box(Random& random, Bounds area) {
  return {{random.uniform(area.min.x, area.max.x), random.uniform(area.min.y, area.max.y)},
          {random.uniform(0.15, 2), random.uniform(0.15, 0.7)},
          math::direction(random.uniform(0, 7))};
}

}  // namespace sandpit::test
