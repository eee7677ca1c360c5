#pragma once

#include <set>
#include <vector>

#include "sandpit/core/path/search_grid.hpp"

namespace sandpit::path {

/// Which open cells reach each other. Corners are never cut, so diagonals make no difference.
/// Runs of open cells are labelled, not cells: that is quick to rebuild after an edit, and small.
class Components {
 public:
  explicit Components(const SearchGrid& grid);

  /// For an open cell. Equal labels reach each other on foot.
  int label(Cell cell) const;
  /// For open cells: on foot, or by links.
  bool reaches(Cell from, Cell to) const;
  /// The cell that the open cell `from` reaches and that is closest to `target` in a straight line; among
  /// equals, the first in row order.
  Cell closest_reachable(Cell from, Cell target) const;
  /// All those equals.
  std::vector<Cell> all_closest_reachable(Cell from, Cell target) const;
  /// A cell of the component that has most. The map must have an open cell.
  Cell in_largest() const;
  std::size_t bytes() const {
    return runs_.capacity() * sizeof(OpenRun) + row_starts_.capacity() * sizeof(int) +
           joins_.capacity() * sizeof(Join);
  }

 private:
  struct OpenRun {
    std::uint16_t first;
    std::uint16_t last;
    int label;
  };

  using Join = std::pair<int, int>;  ///< The labels from which and to which a link leads.

  /// With that label itself.
  std::set<int> reached_from(int start) const;
  int root_of(int run);
  void add_row(const BitLines& rows, int y, int width);
  void join_with_row_above(int y);

  std::vector<OpenRun> runs_;
  std::vector<int> row_starts_;
  std::vector<Join> joins_;  ///< Sorted.
};

}  // namespace sandpit::path
