#include "sandpit/core/grid/box.hpp"

#include <algorithm>

namespace sandpit {

std::optional<double> Box::hit(Vec2 from, Vec2 to) const {
  const Vec2 start = to_local(from);
  const Vec2 way = to_local(to) - start;
  double enter = 0;
  double leave = 1;
  for (const auto side : {&Vec2::x, &Vec2::y}) {
    if (way.*side == 0) {
      if (std::abs(start.*side) > half.*side) return std::nullopt;
      continue;
    }
    const double a = (-(half.*side) - start.*side) / way.*side;
    const double b = (half.*side - start.*side) / way.*side;
    enter = std::max(enter, std::min(a, b));
    leave = std::min(leave, std::max(a, b));
  }
  return enter <= leave ? std::optional(enter) : std::nullopt;
}

double Box::separation(const Box& other) const {
  double widest = -1e9;
  for (const Vec2 normal : {axis, perpendicular(axis), other.axis, perpendicular(other.axis)}) {
    widest =
        std::max(widest, std::abs(dot(other.centre - centre, normal)) - reach(normal) - other.reach(normal));
  }
  return widest;
}

std::vector<Box> wall_boxes(const Map& map) {
  const Vec2 middle = map.bounds().centre();
  const Vec2 half = map.bounds().size() / 2;
  std::vector<Box> boxes;
  for (const double side : {-1, 1}) {
    boxes.push_back({middle + Vec2{side * (half.x + 1), 0}, {1, half.y + 2}});
    boxes.push_back({middle + Vec2{0, side * (half.y + 1)}, {half.x + 2, 1}});
  }
  std::vector<Terrain> cells = map.cells();
  const auto is_left = [&](Cell cell) { return map.contains(cell) && cells[map.index_of(cell)] == wall; };
  for (Cell first; first.y < map.height(); ++first.y) {
    for (first.x = 0; first.x < map.width(); ++first.x) {
      if (!is_left(first)) continue;
      Cell size{1, 0};
      while (is_left(first + Cell{size.x, 0})) ++size.x;
      for (; first.y + size.y < map.height(); ++size.y) {
        const std::span row(&cells[map.index_of(first + Cell{0, size.y})], size.x);
        if (std::ranges::count(row, wall) < size.x) break;
        std::ranges::fill(row, ground);
      }
      boxes.push_back({centre_of(first) + centre_of(size - Cell{1, 1}) / 2, centre_of(size) / 2});
    }
  }
  return boxes;
}

}  // namespace sandpit
