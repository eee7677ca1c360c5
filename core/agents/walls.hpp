#pragma once

#include <span>

#include "sandpit/core/agents/body.hpp"
#include "sandpit/core/grid/clearance.hpp"

/// A round body among a map's walls. A wall is its cell's whole square, and beyond the map is wall. An
/// empty map is open floor without end.
namespace sandpit::agents {

/// How far a body may press into a wall, in cells: it lets one into a gap of just its own width.
inline constexpr double wall_slack = 0.002;

/// A body starts to brake this long before it would meet a wall.
inline constexpr double wall_seconds = 0.1;

/// Whether the body can go straight from one point to the other.
inline bool can_slide(const Map& map, Vec2 from, Vec2 to, double radius) {
  // Twice the slack, so that a body that has used it up can still slide along that wall.
  return map.empty() || !comes_near_wall(map, from, to, radius - 2 * wall_slack);
}
inline bool fits(const Map& map, Vec2 at, double radius) { return can_slide(map, at, at, radius); }

/// The same question of bodies that stand like walls. One that it already touches is met only by coming
/// nearer.
inline bool meets_any(std::span<const Body> bodies, Vec2 from, Vec2 to, double radius) {
  return std::ranges::any_of(bodies, [&](const Body& body) {
    const double gap = std::min(radius + body.radius, distance(from, body.position));
    return distance_to_segment(body.position, from, to) < gap - wall_slack;
  });
}

/// Calls `visit(offset)` with the way from `at` to each face of a wall, and each corner that juts out, that
/// is nearer than `reach`.
template <class Visit>
void for_each_wall_near(const Map& map, Vec2 at, double reach, Visit visit) {
  const Cell own = cell_at(at);
  const Cell first = cell_at(at - Vec2{reach, reach});
  const Cell last = cell_at(at + Vec2{reach, reach});
  const auto toward = [](int from, int to) { return std::clamp(to - from, -1, 1); };
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (map.is_open({x, y})) continue;
      // A wall on its near side is nearer still, and speaks for both.
      const Cell back{toward(x, own.x), toward(y, own.y)};
      if (back.x != 0 && !map.is_open({x + back.x, y})) continue;
      if (back.y != 0 && !map.is_open({x, y + back.y})) continue;
      const Vec2 offset = nearest_in({x, y}, at) - at;
      if (dot(offset, offset) < reach * reach) visit(offset);
    }
  }
}

/// Moved straight out of each wall that it presses into. Where there is no room, it may still not fit.
inline Vec2 pushed_off_walls(const Map& map, Vec2 at, double radius) {
  Vec2 pushed = at;
  if (!map.is_open(cell_at(at))) return at;
  for_each_wall_near(map, at, radius,
                     [&](Vec2 offset) { pushed -= unit_or(offset) * (radius - length(offset)); });
  return pushed;
}

}  // namespace sandpit::agents
