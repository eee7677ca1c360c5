#pragma once

#include "sandpit/core/crowd/agents.hpp"

namespace sandpit::crowd {

/// Of a column of agents. It is the step by which memory is fetched ahead of its use.
inline constexpr int values_in_a_cache_line = 16;

/// The indices from `first` up to `end`.
struct Span {
  int first = 0;
  int end = 0;

  int size() const { return end - first; }
};

/// Fixed partitions: a copy of the agents in the row order of square cells, so that the cells of one row that
/// lie around an agent are one run of memory. A cell is sorted in four columns, which lets that run be cut
/// closer.
class Partition {
 public:
  /// A stable sort. Cells are `reach` units wide, or wider if there would be far more cells than agents.
  /// Every agent must be within `extent`, which is in map cells.
  void sort(const Agents& agents, Cell extent, int reach);
  static int side_for(int agent_count, Cell extent, int reach);

  const Agents& sorted() const { return sorted_; }

  int rows() const { return rows_; }
  int side() const { return side_; }
  int row_of(std::int32_t y) const {
    return static_cast<int>(static_cast<std::uint64_t>(y) * reciprocal_ >> 42);
  }
  Span span(int row) const { return {row_starts_[row], row_starts_[row + 1]}; }
  /// The agents in the columns of a row that lie between two values of x; what is off the grid is left out.
  Span span(int row, std::int32_t left, std::int32_t right) const {
    if (row < 0 || row >= rows_) return {};
    const int* starts = &starts_[static_cast<std::size_t>(row) * (columns_ + 1)];
    return {starts[column_of(std::max(left, 0))], starts[std::min(column_of(right) + 1, columns_)]};
  }

  /// Calls `visit` with the index of every agent that is within `reach` of a place, and of some that are not.
  template <class Visit>
  void around(std::int32_t x, std::int32_t y, int reach, Visit visit) const {
    for (int row = row_of(std::max(y - reach, 0)); row <= row_of(y + reach); ++row) {
      const Span near = span(row, x - reach, x + reach);
      for (int other = near.first; other < near.end; ++other) visit(other);
    }
  }

  /// For a world that wraps: replaces `spans` by runs that hold every agent of a box, and none of them twice.
  /// The box is in units, includes its corners, and may reach past the edges.
  void spans_over(Cell low, Cell high, Period period, std::vector<Span>& spans) const;

  /// `around`, for a world that may wrap.
  template <class Visit>
  void around(Cell place, int reach, Period period, Visit visit) const {
    if (!period) return around(place.x, place.y, reach, visit);
    std::vector<Span> spans;
    spans_over(place - Cell{reach, reach}, place + Cell{reach, reach}, period, spans);
    for (const Span near : spans) {
      for (int other = near.first; other < near.end; ++other) visit(other);
    }
  }

 private:
  int column_of(std::int32_t x) const {
    return static_cast<int>(static_cast<std::uint64_t>(x) * reciprocal_ >> 40);
  }
  void order_by_row(const Agents& agents);
  void sort_row(const Agents& agents, int row);

  Agents sorted_;

  int side_ = 1;
  std::uint64_t reciprocal_ = 0;
  int rows_ = 0;
  int columns_ = 0;
  std::vector<int> starts_;  ///< For each row: where each cell starts, and where the last ends.
  std::vector<int> row_starts_;
  std::vector<int> by_row_;
  std::vector<int> counts_;  ///< For each slice of the agents, for each row.
};

}  // namespace sandpit::crowd
