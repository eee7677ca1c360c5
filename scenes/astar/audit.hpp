#pragma once

#include "sandpit/core/path/options.hpp"
#include "sandpit/core/path/search_grid.hpp"

namespace sandpit::scenes::astar {

/// Where a heuristic breaks the two rules that A* relies on.
struct Audit {
  static constexpr std::size_t most_cells = std::size_t{1} << 20;

  struct Finding {
    bool reaches_goal = false;  ///< The others are not judged.
    double estimate = 0;
    double cheapest = 0;
    bool overestimates = false;
    /// From here to a neighbour, the estimate falls by more than the step costs.
    bool is_inconsistent = false;
  };

  Audit() = default;
  /// It is empty if the goal is in a wall, or the map has more than `most_cells`.
  Audit(const path::SearchGrid& grid, Cell goal, bool diagonals, const path::Estimator& estimator);

  std::vector<Finding> cells;  ///< In row order.
  int overestimated = 0;
  int inconsistent = 0;
};

}  // namespace sandpit::scenes::astar
