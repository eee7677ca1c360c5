#include "scenes/astar/audit.hpp"

#include "sandpit/core/path/distances.hpp"

namespace sandpit::scenes::astar {
namespace {

/// In cells. It forgives rounding, and a root of 2 that is written to six places.
constexpr double forgiven = 1e-4;

bool falls_too_fast(const Map& map, const std::vector<Audit::Finding>& cells, Cell cell, bool diagonals) {
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      const Cell next = cell + Cell{dx, dy};
      const bool is_diagonal = dx != 0 && dy != 0;
      const bool is_a_step =
          map.is_open(next) && map.is_open({next.x, cell.y}) && map.is_open({cell.x, next.y});
      if (!is_a_step || (is_diagonal && !diagonals)) continue;
      const double step = map.at(next) * length(centre_of({dx, dy}));
      if (cells[map.index_of(cell)].estimate > step + cells[map.index_of(next)].estimate + forgiven)
        return true;
    }
  }
  return false;
}

}  // namespace

Audit::Audit(const path::SearchGrid& grid, Cell goal, bool diagonals, const path::Estimator& estimator) {
  const Map& map = grid.map();
  if (!map.is_open(goal) || map.cell_count() > most_cells) return;
  const std::vector<path::Cost> costs = path::distances(grid, goal, path::Travel::inward, diagonals);
  cells.resize(map.cell_count());
  std::vector<Cell> judged;
  for (Cell cell; cell.y < map.height(); ++cell.y) {
    for (cell.x = 0; cell.x < map.width(); ++cell.x) {
      const path::Cost cost = costs[grid.index_of(cell)];
      if (!map.is_open(cell) || cost == path::infinite_cost) continue;
      cells[map.index_of(cell)] = {true, estimator(cell, goal), path::to_cells(cost)};
      judged.push_back(cell);
    }
  }
  for (const Cell cell : judged) {
    Finding& finding = cells[map.index_of(cell)];
    finding.overestimates = finding.estimate > finding.cheapest + forgiven;
    finding.is_inconsistent = falls_too_fast(map, cells, cell, diagonals);
    overestimated += finding.overestimates ? 1 : 0;
    inconsistent += finding.is_inconsistent ? 1 : 0;
  }
}

}  // namespace sandpit::scenes::astar
