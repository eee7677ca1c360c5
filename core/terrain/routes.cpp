#include "sandpit/core/terrain/routes.hpp"

#include <algorithm>
#include <limits>

#include "sandpit/core/grid/line.hpp"
#include "sandpit/core/path/distances.hpp"

namespace sandpit::terrain {
namespace {

Map part_of(const Map& map, CellBox box) {
  std::vector<Terrain> cells(static_cast<std::size_t>(box.width()) * box.height());
  for (int row = 0; row < box.height(); ++row)
    map.read({box.min.y + row, box.min.x, box.end.x - 1},
             &cells[static_cast<std::size_t>(row) * box.width()]);
  return {box.width(), box.height(), cells};
}

std::vector<int> cheapest_first(const std::vector<path::Cost>& costs, path::Cost dearest) {
  std::vector<int> indices;
  for (int index = 0; index < std::ssize(costs); ++index) {
    if (costs[index] <= dearest) indices.push_back(index);
  }
  std::ranges::sort(indices, {}, [&costs](int index) { return std::pair(costs[index], index); });
  return indices;
}

/// Whether a straight leg crosses only the terrain in which it ends, so that its cost is easy to tell.
bool is_even_leg(const path::SearchGrid& grid, Cell from, Cell to) {
  const Terrain terrain = grid.terrain(grid.index_of(to));
  return walk_line(from, to, [&](Cell cell) { return grid.terrain(grid.index_of(cell)) == terrain; });
}

}  // namespace

Routes::Routes(const Map& map, Cell origin, int reach) {
  if (!map.is_open(origin)) return;
  const CellBox box{
      {std::max(origin.x - reach, 0), std::max(origin.y - reach, 0)},
      {std::min(origin.x + reach + 1, map.width()), std::min(origin.y + reach + 1, map.height())}};
  path::SearchGrid grid;
  grid.sync(part_of(map, box));
  const std::vector<path::Cost> grid_costs = path::distances(grid, origin - box.min);
  std::vector<std::int32_t> route_to(grid.size());

  for (const int index : cheapest_first(grid_costs, reach * path::straight_cost)) {
    const Cell cell = grid.cell_of(index);
    const Terrain terrain = grid.terrain(index);
    std::int32_t best_corner = 0;
    double best_cost = ends_.empty() ? 0 : std::numeric_limits<double>::infinity();
    // As in Theta*: go straight from the corner before a predecessor, if nothing is in the way.
    for (int direction = 0; direction < std::ssize(directions); ++direction) {
      const int before = index + grid.offset(direction);
      if ((grid.moves(index) >> direction & 1) == 0) continue;
      if (grid_costs[before] + path::step_cost(direction) * terrain != grid_costs[index]) continue;
      std::int32_t corner = corners_[route_to[before]];
      if (!is_even_leg(grid, ends_[corner] - box.min, cell)) corner = route_to[before];
      const double total = costs_[corner] + length(centre_of(cell + box.min - ends_[corner])) * terrain;
      if (total >= best_cost) continue;
      best_cost = total;
      best_corner = corner;
    }
    route_to[index] = count();
    ends_.push_back(cell + box.min);
    corners_.push_back(best_corner);
    costs_.push_back(static_cast<float>(best_cost));
  }
}

Vec2 Routes::along(int route, double spent) const {
  if (spent >= cost(route)) return centre_of(end(route));
  if (spent <= 0) return centre_of(end(0));
  while (cost(corners_[route]) > spent) route = corners_[route];
  const int corner = corners_[route];
  return lerp(centre_of(end(corner)), centre_of(end(route)),
              (spent - cost(corner)) / (cost(route) - cost(corner)));
}

void Routes::fields(Archive& a) {
  a("ends", ends_);
  a("corners", corners_);
  a("costs", costs_);
}

bool Routes::is_sound() const {
  if (corners_.size() != ends_.size() || costs_.size() != ends_.size()) return false;
  for (int route = 0; route < count(); ++route) {
    const int corner = corners_[route];
    const bool follows_corner = route == 0 ? corner == 0 && cost(0) == 0
                                           : corner >= 0 && corner < route && cost(corner) < cost(route);
    const Cell cell = end(route);
    if (!follows_corner || std::min(cell.x, cell.y) < 0 || std::max(cell.x, cell.y) >= Map::max_side)
      return false;
  }
  return true;
}

}  // namespace sandpit::terrain
