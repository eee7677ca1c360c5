#include "scenes/hide_and_seek/arena.hpp"

#include <algorithm>

#include "sandpit/core/grid/line.hpp"
#include "sandpit/core/path/distances.hpp"
#include "sandpit/core/terrain/openness.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

/// Planning cells to a map cell. Odd, so that the middle of a door one cell wide is one of them.
constexpr int fineness = 3;

/// Plans near an agent are made in a window of three blocks by three, of which it is in the middle one.
constexpr int block = 32;
constexpr std::size_t most_levels = 8;

Cell to_fine(CellBox window, Vec2 point) {
  return cell_at(point * fineness + Vec2{1, 1}) - window.min * fineness;
}
Vec2 from_fine(CellBox window, Cell cell) {
  return centre_of(cell + window.min * fineness - Cell{1, 1}) / fineness;
}
Cell fine_size(CellBox window) { return (window.end - window.min) * fineness; }

/// The planning cells that are within `clearance` of the boxes.
std::vector<Run> blocked_runs(CellBox window, std::span<const Box> boxes, double clearance) {
  const Cell size = fine_size(window);
  std::vector<Run> runs;
  for (const Box& box : boxes) {
    const Vec2 extent{box.reach({1, 0}) + clearance, box.reach({0, 1}) + clearance};
    const Cell min = to_fine(window, box.centre - extent);
    const Cell max = to_fine(window, box.centre + extent);
    for (int y = std::max(min.y, 0); y <= std::min(max.y, size.y - 1); ++y) {
      const auto is_clear = [&](int x) { return box.distance_to(from_fine(window, {x, y})) >= clearance; };
      Run run{y, std::max(min.x, 0), std::min(max.x, size.x - 1)};
      while (run.first <= run.last && is_clear(run.first)) ++run.first;
      while (run.first <= run.last && is_clear(run.last)) --run.last;
      if (run.first <= run.last) runs.push_back(run);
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

}  // namespace

Arena::Arena(const Map& whole)
    : made_from(whole.hash()),
      map(whole.resized(std::min(whole.width(), largest_arena), std::min(whole.height(), largest_arena))),
      walls(wall_boxes(map)),
      sight(map),
      forts(find_forts(map)),
      landmarks(landmarks_of(map)) {}

CellBox Arena::window_round(Vec2 point) const {
  const Cell cell = cell_at(map.bounds().clamp(point));
  const auto start = [](int at, int size) {
    return std::clamp((at / block - 1) * block, 0, std::max(size - 3 * block, 0));
  };
  const Cell min{start(cell.x, map.width()), start(cell.y, map.height())};
  return {min, {std::min(min.x + 3 * block, map.width()), std::min(min.y + 3 * block, map.height())}};
}

path::Pathfinder& Arena::finder(CellBox window, double clearance, std::span<const Box> obstacles) {
  const std::tuple key{clearance, window.min.x, window.min.y, window.end.x, window.end.y};
  if (levels_.size() >= most_levels && !levels_.contains(key)) levels_.clear();
  Level& level = levels_[key];
  if (level.walls_only.empty()) {
    level.walls_only = Map(fine_size(window).x, fine_size(window).y);
    level.walls_only.paint(blocked_runs(window, walls, clearance), wall);
  }
  Map all = level.walls_only;
  all.paint(blocked_runs(window, obstacles, clearance), wall);
  level.finder.set_map(all);
  return level.finder;
}

Arena::Route Arena::route(Vec2 from, Vec2 to, double clearance, std::span<const Box> obstacles) {
  const CellBox near = window_round(from);
  const CellBox whole{{}, {map.width(), map.height()}};
  if (near.min == whole.min && near.end == whole.end)
    return route_within(whole, from, to, clearance, obstacles);
  Route route = route_within(near, from, to, clearance, obstacles);
  // The whole map is a hundred times dearer, and is no help where only tools are in the way.
  if (route.arrives || route_within(near, from, to, clearance, {}).arrives) return route;
  return route_within(whole, from, to, clearance, obstacles);
}

Arena::Route Arena::route_within(CellBox window, Vec2 from, Vec2 to, double clearance,
                                 std::span<const Box> obstacles) {
  constexpr double near_enough = 0.6;
  path::Pathfinder& search = finder(window, clearance, obstacles);
  const auto start = search.grid().map().nearest_open(to_fine(window, from));
  if (!start) return {};
  const Bounds inside{from_fine(window, {}), from_fine(window, fine_size(window) - Cell{1, 1})};
  const Cell goal = to_fine(window, inside.clamp(to));
  std::vector<Cell> cells = search.find(*start, goal).cells;
  if (cells.empty()) cells = search.find(*start, search.closest_reachable(*start, goal)).cells;
  Route route{.arrives = distance(from_fine(window, cells.back()), to) < near_enough};
  Cell anchor = cells[0];
  if (*start != to_fine(window, from)) route.points.push_back(from_fine(window, anchor));
  for (std::size_t i = 1; i < cells.size(); ++i) {
    if (line_of_sight(search.grid(), anchor, cells[i])) continue;
    anchor = cells[i - 1];
    route.points.push_back(from_fine(window, anchor));
  }
  route.points.push_back(cells.back() == to_fine(window, to) ? to : from_fine(window, cells.back()));
  return route;
}

Arena::Distances Arena::distances(Vec2 from, double clearance, std::span<const Box> obstacles) {
  constexpr double farthest_start = 1.5;
  const CellBox window = window_round(from);
  const path::SearchGrid& grid = finder(window, clearance, obstacles).grid();
  Distances table{window, std::vector<float>(grid.map().cell_count(), no_way)};
  const auto start = grid.map().nearest_open(to_fine(window, from));
  if (!start || distance(from_fine(window, *start), from) > farthest_start) return table;
  const std::vector<path::Cost> costs = path::distances(grid, *start);
  for (Cell cell; cell.y < grid.height(); ++cell.y) {
    for (cell.x = 0; cell.x < grid.width(); ++cell.x) {
      const path::Cost cost = costs[grid.index_of(cell)];
      if (cost == path::infinite_cost) continue;
      table.lengths[grid.map().index_of(cell)] = static_cast<float>(path::to_cells(cost) / fineness);

      const bool is_on_edge =
          cell.x == 0 || cell.y == 0 || cell.x == grid.width() - 1 || cell.y == grid.height() - 1;
      if (is_on_edge && map.bounds().grown(-1).contains(from_fine(window, cell))) table.leads_beyond = true;
    }
  }
  return table;
}

double Arena::Distances::to(Vec2 point, int slack) const {
  constexpr double farthest = 1e5;  // So that it fits an int.
  const Cell size = fine_size(window);
  const Cell middle = to_fine(window, limited(point, farthest));
  double best = no_way;
  for (int y = std::max(middle.y - slack, 0); y <= std::min(middle.y + slack, size.y - 1); ++y) {
    for (int x = std::max(middle.x - slack, 0); x <= std::min(middle.x + slack, size.x - 1); ++x)
      best = std::min<double>(best, lengths[y * size.x + x]);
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
