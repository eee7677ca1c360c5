#include "scenes/hide_and_seek/arena.hpp"

#include <algorithm>

#include "sandpit/core/grid/line.hpp"
#include "sandpit/core/grid/shapes.hpp"
#include "sandpit/core/path/distances.hpp"
#include "sandpit/core/terrain/openness.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

/// Planning cells to a map cell. Odd, so that the middle of a door one cell wide is one of them.
constexpr int fineness = 3;

Cell to_fine(Vec2 point) { return cell_at(point * fineness + Vec2{1, 1}); }
Vec2 from_fine(Cell cell) { return centre_of(cell - Cell{1, 1}) / fineness; }

/// The planning cells that are within `clearance` of the boxes.
std::vector<Run> blocked_runs(std::span<const Box> boxes, double clearance) {
  std::vector<Run> runs;
  for (const Box& box : boxes) {
    const Vec2 extent{box.reach({1, 0}) + clearance, box.reach({0, 1}) + clearance};
    const Cell min = to_fine(box.centre - extent);
    const Cell max = to_fine(box.centre + extent);
    for (int y = min.y; y <= max.y; ++y) {
      Run run{y, min.x, max.x};
      while (run.first <= run.last && box.distance_to(from_fine({run.first, y})) >= clearance) ++run.first;
      while (run.first <= run.last && box.distance_to(from_fine({run.last, y})) >= clearance) --run.last;
      runs.push_back(run);
    }
  }
  return runs;
}

std::vector<Cell> landmarks_of(const Map& map) {
  std::vector<Cell> marks = corner_cells(map);
  const terrain::Layer enclosed = terrain::openness(map);
  for (Cell cell; cell.y < map.height(); ++cell.y) {
    for (cell.x = 0; cell.x < map.width(); ++cell.x) {
      const auto is_more_open = [&](Cell step) {
        return map.is_open(cell + step) && enclosed.at(cell + step) < enclosed.at(cell);
      };
      if (map.is_open(cell) && enclosed.at(cell) <= 0.25F && std::ranges::none_of(directions, is_more_open))
        marks.push_back(cell);
    }
  }
  return marks;
}

void add_room(Map& map, Cell side, Random& random) {
  const auto turned = [&](Cell cell) {
    return Cell{side.x > 0 ? cell.x : map.width() - 1 - cell.x,
                side.y > 0 ? cell.y : map.height() - 1 - cell.y};
  };
  const auto paint = [&](Cell from, Cell to, Terrain terrain) {
    map.paint(rectangle_runs(turned(from), turned(to), true), terrain);
  };
  const Cell size{random.between(6, 8), random.between(5, 6)};
  paint({size.x, 0}, size, wall);
  paint({0, size.y}, size, wall);
  const int doors = random.between(1, 5);  // One in either wall, and now and then both.
  const Cell width{random.between(0, 1), random.between(0, 1)};
  const Cell at{random.between(2, size.x - 3), random.between(2, size.y - 3)};
  if (doors <= 3) paint({at.x, size.y}, {at.x + width.x, size.y}, ground);
  if (doors >= 3) paint({size.x, at.y}, {size.x, at.y + width.y}, ground);
}

}  // namespace

Map generate_arena(Random& random) {
  Map map(28, 20);
  map.paint(rectangle_runs({0, 0}, {map.width() - 1, map.height() - 1}, false), wall);
  std::array<Cell, 4> corners{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
  random.shuffle(corners);
  for (int i = random.between(2, 3); i > 0; --i) add_room(map, corners[i], random);
  for (int tries = 0, placed = 0; tries < 60 && placed < 4; ++tries) {
    const Cell from{random.between(3, map.width() - 4), random.between(3, map.height() - 4)};
    const int reach = random.between(1, 3);  // Apart, because compilers take operands in different orders.
    const Cell to = from + directions[2 * random.below(2)] * reach;
    Map cleared = map;
    cleared.paint(rectangle_runs(from - Cell{3, 3}, to + Cell{3, 3}, true), ground);
    if (cleared != map) continue;  // Too near another wall.
    map.paint(rectangle_runs(from, to, true), wall);
    ++placed;
  }
  return map;
}

Arena::Arena(const Map& whole)
    : made_from(whole.hash()),
      map(whole.resized(std::min(whole.width(), largest_arena), std::min(whole.height(), largest_arena))),
      walls(physics::wall_boxes(map)),
      forts(find_forts(map)),
      landmarks(landmarks_of(map)) {}

path::Pathfinder& Arena::finder(double clearance, std::span<const Box> obstacles) {
  Level& level = levels_[clearance];
  if (level.walls_only.empty()) {
    level.walls_only = Map(map.width() * fineness, map.height() * fineness);
    level.walls_only.paint(blocked_runs(walls, clearance), wall);
  }
  Map all = level.walls_only;
  all.paint(blocked_runs(obstacles, clearance), wall);
  level.finder.set_map(all);
  return level.finder;
}

Arena::Route Arena::route(Vec2 from, Vec2 to, double clearance, std::span<const Box> obstacles) {
  path::Pathfinder& search = finder(clearance, obstacles);
  const auto start = search.grid().map().nearest_open(to_fine(from));
  if (!start) return {};
  const Cell goal = to_fine(map.bounds().grown(-0.01).clamp(to));
  std::vector<Cell> cells = search.find(*start, goal).cells;
  if (cells.empty()) cells = search.find(*start, search.closest_reachable(*start, goal)).cells;
  Route route{.arrives = distance(from_fine(cells.back()), to) < 0.6};
  Cell anchor = cells[0];
  if (*start != to_fine(from)) route.points.push_back(from_fine(anchor));
  for (std::size_t i = 1; i < cells.size(); ++i) {
    if (line_of_sight(search.grid(), anchor, cells[i])) continue;
    anchor = cells[i - 1];
    route.points.push_back(from_fine(anchor));
  }
  route.points.push_back(cells.back() == to_fine(to) ? to : from_fine(cells.back()));
  return route;
}

Arena::Distances Arena::distances(Vec2 from, double clearance, std::span<const Box> obstacles) {
  const path::SearchGrid& grid = finder(clearance, obstacles).grid();
  Distances table{{grid.width(), grid.height()}, std::vector<float>(grid.map().cell_count(), no_way)};
  const auto start = grid.map().nearest_open(to_fine(from));
  if (!start || distance(from_fine(*start), from) > 1.5) return table;
  const std::vector<path::Cost> costs = path::distances(grid, *start);
  for (Cell cell; cell.y < grid.height(); ++cell.y) {
    for (cell.x = 0; cell.x < grid.width(); ++cell.x) {
      table.lengths[grid.map().index_of(cell)] =
          static_cast<float>(std::min(path::to_cells(costs[grid.index_of(cell)]) / fineness, no_way));
    }
  }
  return table;
}

double Arena::Distances::to(Vec2 point, int slack) const {
  const int side = 2 * slack + 1;
  double best = no_way;
  for (int i = 0; i < side * side; ++i) {
    const Cell cell = to_fine(point) + Cell{i % side - slack, i / side - slack};
    if (cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y)
      best = std::min<double>(best, lengths[cell.y * size.x + cell.x]);
  }
  return best;
}

std::optional<Vec2> Arena::free_place(Box shape, std::span<const Box> others) const {
  const Vec2 wanted = map.bounds().grown(-0.01).clamp(shape.centre);
  const Vec2 origin =
      map.is_open(cell_at(wanted)) ? wanted : centre_of(map.nearest_open(cell_at(wanted)).value_or(Cell()));
  const auto overlaps = [&shape](const Box& other) { return shape.separation(other) < -0.03; };
  for (int ring = 0; ring <= 16; ++ring) {
    for (int i = -ring; i <= ring; ++i) {
      for (const Cell offset : {Cell{i, -ring}, Cell{i, ring}, Cell{-ring, i}, Cell{ring, i}}) {
        shape.centre = origin + centre_of(offset) / 4;
        if (map.is_open(cell_at(shape.centre)) && std::ranges::none_of(walls, overlaps) &&
            std::ranges::none_of(others, overlaps))
          return shape.centre;
      }
    }
  }
  return std::nullopt;
}

}  // namespace sandpit::scenes::hide_and_seek
