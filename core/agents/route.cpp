#include "sandpit/core/agents/route.hpp"

#include "sandpit/core/agents/walls.hpp"

namespace sandpit::agents {

bool Route::aim(const Map& map, Vec2 position, double radius) {
  // Cells. Farther would be straighter, but dearer, and would cut across costly ground.
  constexpr double look_ahead = 4;
  constexpr int most_points_back = 12;
  const std::vector<Vec2>& line = *points;
  const int before = next;
  while (!is_on_last_leg() && distance(position, line[next + 1]) < look_ahead &&
         can_slide(map, position, line[next + 1], radius))
    ++next;
  if (next != before) return true;
  for (int point = next; point >= std::max(next - most_points_back, 0); --point) {
    if (!can_slide(map, position, line[point], radius)) continue;
    next = point;
    return true;
  }
  return false;
}

bool Route::passes(Vec2 position, double length, Vec2 point, double gap) const {
  for (const Vec2 corner : ahead()) {
    const double leg = distance(position, corner);
    if (leg > length) return distance_to_segment(point, position, lerp(position, corner, length / leg)) < gap;
    if (distance_to_segment(point, position, corner) < gap) return true;
    length -= leg;
    position = corner;
  }
  return false;
}

}  // namespace sandpit::agents
