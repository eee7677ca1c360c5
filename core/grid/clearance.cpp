#include "sandpit/core/grid/clearance.hpp"

namespace sandpit {
namespace {

bool crosses(Cell cell, Vec2 from, Vec2 to) {
  const Vec2 half = (to - from) / 2;
  const Vec2 offset = from + half - centre_of(cell);
  // They are apart only if X, Y or the segment's normal separates them.
  return std::abs(offset.x) <= 0.5 + std::abs(half.x) && std::abs(offset.y) <= 0.5 + std::abs(half.y) &&
         std::abs(cross(half, offset)) <= 0.5 * (std::abs(half.x) + std::abs(half.y));
}

/// Of the whole line through the segment. It takes no root, and errs toward no.
bool is_beyond(double reach, Cell cell, Vec2 from, Vec2 way) {
  constexpr double rounding = 1e-9;
  const double gap = std::abs(cross(way, centre_of(cell) - from)) - 0.5 * (std::abs(way.x) + std::abs(way.y));
  return gap > 0 && gap * gap > (reach + rounding) * (reach + rounding) * dot(way, way);
}

bool comes_within(double reach, Cell cell, Vec2 from, Vec2 to) {
  if (is_beyond(reach, cell, from, to - from)) return false;
  if (crosses(cell, from, to)) return true;
  for (const Vec2 end : {from, to}) {
    if (distance(end, nearest_in(cell, end)) < reach) return true;
  }
  constexpr std::array<Vec2, 4> corners{{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}};
  return std::ranges::any_of(
      corners, [&](Vec2 corner) { return distance_to_segment(centre_of(cell) + corner, from, to) < reach; });
}

/// For the many short steps that are nowhere near a wall. It says no for a box that would take long to look
/// through.
bool is_small_and_open(const Map& map, Cell first, Cell last) {
  constexpr int longest_side = 3;
  if (last.x - first.x >= longest_side || last.y - first.y >= longest_side) return false;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (!map.is_open({x, y})) return false;
    }
  }
  return true;
}

}  // namespace

double distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 way = to - from;
  const double squared = dot(way, way);
  const double share = squared > 0 ? std::clamp(dot(point - from, way) / squared, 0.0, 1.0) : 0;
  return distance(point, from + way * share);
}

bool comes_near_wall(const Map& map, Vec2 from, Vec2 to, double reach) {
  if (from.y > to.y) std::swap(from, to);
  const Cell first = cell_at({std::min(from.x, to.x) - reach, from.y - reach});
  const Cell last = cell_at({std::max(from.x, to.x) + reach, to.y + reach});
  if (is_small_and_open(map, first, last)) return false;
  const double rise = to.y - from.y;
  for (int y = first.y; y <= last.y; ++y) {
    // The part of the segment that is within reach of this row.
    const double enters = rise > 0 ? std::clamp((y - 0.5 - reach - from.y) / rise, 0.0, 1.0) : 0;
    const double leaves = rise > 0 ? std::clamp((y + 0.5 + reach - from.y) / rise, 0.0, 1.0) : 1;
    const auto [left, right] = std::minmax({lerp(from, to, enters).x, lerp(from, to, leaves).x});
    const int last_column = cell_at({right + reach, 0}).x;
    for (int x = cell_at({left - reach, 0}).x; x <= last_column; ++x) {
      if (!map.is_open({x, y}) && comes_within(reach, {x, y}, from, to)) return true;
    }
  }
  return false;
}

}  // namespace sandpit
