#include "sandpit/core/agents/sight.hpp"

#include "sandpit/core/agents/walls.hpp"
#include "sandpit/core/math/elementary.hpp"

namespace sandpit::agents {

bool is_line_clear(const Map& map, Vec2 from, Vec2 to) {
  constexpr double hair = 1e-9;  // So that a wall that is only touched is among those looked at.
  return !comes_near_wall(map, from, to, hair);
}

bool sees(const Map& map, const Eyes& eyes, Vec2 point) {
  const Vec2 offset = point - eyes.position;
  const double far = length(offset);
  if (far > eyes.close_range) {
    if (far > eyes.range) return false;
    const bool sees_all_round = eyes.fov >= 360;
    if (!sees_all_round && dot(offset, eyes.facing) < far * math::direction_degrees(eyes.fov / 2).x)
      return false;
  }
  return is_line_clear(map, eyes.position, point);
}

}  // namespace sandpit::agents
