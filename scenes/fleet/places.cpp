#include "scenes/fleet/places.hpp"

#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/path/components.hpp"

namespace sandpit::scenes::fleet {
namespace {

/// Racks in rows, with aisles in which two can pass, and an open bay at each end.
Map warehouse_floor(int width, int height) {
  constexpr Cell rack{6, 2};
  constexpr int aisle = 2;
  constexpr int least_bay = 3;
  constexpr Cell pitch{rack.x + aisle, rack.y + aisle};
  const int across = std::max((width - 2 * least_bay + aisle) / pitch.x, 1);
  const int down = std::max((height - aisle) / pitch.y, 1);
  const int left = (width - across * pitch.x + aisle) / 2;
  Map map(width, down * pitch.y + aisle);
  for (int y = 0; y < down * pitch.y; ++y) {
    for (int x = 0; x < across * pitch.x; ++x) {
      if (x % pitch.x < rack.x && y % pitch.y < rack.y) map.paint(Cell{left + x, aisle + y}, wall);
    }
  }
  return map;
}

/// One cell wide.
Map corridor_floor(int width, bool has_siding) {
  constexpr int row = 2;
  Map map(width, 2 * row + 1, wall);
  for (int x = 1; x + 1 < width; ++x) map.paint(Cell{x, row}, ground);
  if (has_siding) map.paint(Cell{width / 2, row - 1}, ground);
  return map;
}

}  // namespace

Map make_floor(Layout layout, int width, std::uint64_t seed) {
  const int height = width * 3 / 4;
  if (layout == Layout::warehouse) return warehouse_floor(width, height);
  if (layout == Layout::corridor || layout == Layout::siding)
    return corridor_floor(width, layout == Layout::siding);
  const Generator kind = layout == Layout::rooms ? Generator::rooms : Generator::scatter;
  return generate_map({.kind = kind, .width = width, .height = height, .seed = seed, .room_size = 6});
}

std::optional<Cell> nearest_that(const Map& map, Cell centre, const CellTest& passes) {
  centre = {std::clamp(centre.x, 0, map.width() - 1), std::clamp(centre.y, 0, map.height() - 1)};
  const auto distance_to = [centre](Cell cell) { return distance(centre_of(cell), centre_of(centre)); };
  std::optional<Cell> best;
  for (int ring = 0; !best && ring < std::max(map.width(), map.height()); ++ring) {
    for (int y = -ring; y <= ring; ++y) {
      const int stride = std::abs(y) == ring ? 1 : 2 * ring;
      for (int x = -ring; x <= ring; x += stride) {
        const Cell cell = centre + Cell{x, y};
        if (map.is_open(cell) && (!best || distance_to(cell) < distance_to(*best)) && passes(cell))
          best = cell;
      }
    }
  }
  return best;
}

std::optional<Cell> random_station(const Map& map, Random& random, const CellTest& passes) {
  constexpr int tries_beside_walls = 100;
  constexpr int tries = 400;
  const auto is_beside_wall = [&map](Cell cell) {
    return std::ranges::any_of(std::array<Cell, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}},
                               [&](Cell way) { return !map.is_open(cell + way); });
  };
  for (int tried = 0; tried < tries; ++tried) {
    const Cell cell{random.below(map.width()), random.below(map.height())};
    if (map.is_open(cell) && (tried >= tries_beside_walls || is_beside_wall(cell)) && passes(cell))
      return cell;
  }
  return std::nullopt;
}

std::vector<Cell> main_floor(const path::Pathfinder& regions) {
  const Map& map = regions.grid().map();
  if (!map.nearest_open({})) return {};
  const path::Components components(regions.grid());
  const int largest = components.label(components.in_largest());
  std::vector<Cell> cells;
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      if (map.is_open({x, y}) && components.label({x, y}) == largest) cells.push_back({x, y});
    }
  }
  return cells;
}

}  // namespace sandpit::scenes::fleet
