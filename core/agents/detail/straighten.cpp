#include "sandpit/core/agents/detail/straighten.hpp"

#include "sandpit/core/agents/walls.hpp"

namespace sandpit::agents::detail {
namespace {

Vec2 point_on_shortcut(std::span<const Vec2> stretch, std::size_t index) {
  return lerp(stretch.front(), stretch.back(),
              static_cast<double>(index) / static_cast<double>(stretch.size() - 1));
}

bool has_shortcut(std::span<const Vec2> stretch, const Map& map, double radius) {
  for (std::size_t i = 1; i + 1 < stretch.size(); ++i) {
    if (map.at(cell_at(point_on_shortcut(stretch, i))) != ground) return false;
  }
  return !comes_near_wall(map, stretch.front(), stretch.back(), radius);
}

}  // namespace

std::int64_t straighten(std::span<Vec2> points, const Map& map, double radius) {
  // Looking along a point is several times cheaper than searching a node.
  constexpr std::int64_t points_a_node = 4;
  std::int64_t looked_along = 0;
  while (points.size() > 2) {
    // The stride doubles until it overshoots, and then halves.
    std::size_t count = 2;
    bool has_overshot = false;
    for (std::size_t stride = 1; stride > 0 && count < points.size();) {
      const std::size_t tried = std::min(count + stride, points.size());
      looked_along += static_cast<std::int64_t>(tried);
      if (has_shortcut(points.first(tried), map, radius)) {
        count = tried;
      } else {
        has_overshot = true;
      }
      stride = has_overshot ? stride / 2 : stride * 2;
    }
    for (std::size_t i = 1; i + 1 < count; ++i) points[i] = point_on_shortcut(points.first(count), i);
    points = points.subspan(count - 1);
  }
  return looked_along / points_a_node;
}

}  // namespace sandpit::agents::detail
