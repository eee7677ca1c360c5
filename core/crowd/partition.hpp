#pragma once

#include "sandpit/core/crowd/agents.hpp"

namespace sandpit::crowd {

/// The indices from `first` up to `end`.
struct Span {
  int first = 0;
  int end = 0;

  int size() const { return end - first; }
};

/// Fixed partitions: a copy of the agents in the row order of square cells, so that the cells of one row that
/// lie around an agent are one run of memory.
class Partition {
 public:
  /// A stable sort. Cells are `reach` units wide, or wider if there would be far more cells than agents.
  /// Every agent must be within `extent`, which is in map cells.
  void sort(const Agents& agents, Cell extent, int reach);
  static int side_for(int agent_count, Cell extent, int reach);

  const Agents& sorted() const { return sorted_; }

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  /// The column of an x, or the row of a y.
  int line_of(std::int32_t place) const {
    return static_cast<int>(static_cast<std::uint64_t>(place) * reciprocal_ >> 42);
  }
  /// The agents in some cells of a row; what lies off the grid is left out.
  Span span(int row, int first_column, int last_column) const {
    if (row < 0 || row >= rows_) return {};
    const int* starts = &starts_[static_cast<std::size_t>(row) * (columns_ + 1)];
    return {starts[std::max(first_column, 0)], starts[std::min(last_column + 1, columns_)]};
  }

  /// Calls `visit` with the index of each agent in the nine cells around a place.
  template <class Visit>
  void around(std::int32_t x, std::int32_t y, Visit visit) const {
    const int column = line_of(x);
    for (int row = line_of(y) - 1; row <= line_of(y) + 1; ++row) {
      const Span near = span(row, column - 1, column + 1);
      for (int other = near.first; other < near.end; ++other) visit(other);
    }
  }

 private:
  void order_by_row(const Agents& agents);
  void sort_row(const Agents& agents, int row);

  Agents sorted_;

  std::uint64_t reciprocal_ = 0;
  int rows_ = 0;
  int columns_ = 0;
  std::vector<int> starts_;  ///< For each row: where each cell starts, and where the last ends.
  std::vector<int> row_starts_;
  std::vector<int> by_row_;
  std::vector<int> counts_;  ///< For each slice of the agents, for each row.
};

}  // namespace sandpit::crowd
