#pragma once

#include <array>
#include <span>
#include <vector>

#include "sandpit/core/agents/body.hpp"
#include "sandpit/core/math/cell.hpp"

namespace sandpit::agents {

/// Bodies sorted into square cells, row by row, with each of their numbers in an array of its own.
class BodyGrid {
 public:
  /// Places in the sorted order.
  struct Stretch {
    int first = 0;
    int end = 0;
  };
  /// So many values can be read from the last body on.
  static constexpr int padding = 8;

  /// Whatever has its edge within `range` of a point is then in that point's cell or the eight round it.
  void sort(std::span<const Body> bodies, double range);

  int rows() const { return size_.y; }
  /// The bodies in those cells of a row. Cells beyond the grid are left out.
  Stretch stretch(int row, int first_column, int last_column) const;
  Stretch whole_row(int row) const { return stretch(row, 0, size_.x - 1); }
  Cell cell_of(Vec2 point) const;

  /// Calls `visit(index)` for each body within the range of `point`, and some beyond it.
  template <class Visit>
  void for_each_near(Vec2 point, Visit visit) const {
    const Cell cell = cell_of(point);
    for (int row = cell.y - 1; row <= cell.y + 1; ++row) {
      const Stretch near = stretch(row, cell.x - 1, cell.x + 1);
      for (int place = near.first; place < near.end; ++place) visit(index[place]);
    }
  }

  /// The same for any range.
  template <class Visit>
  void for_each_within(Vec2 point, double range, Visit visit) const {
    const Cell first = cell_of(point - Vec2{range, range});
    const Cell last = cell_of(point + Vec2{range, range});
    for (int row = first.y; row <= last.y; ++row) {
      const Stretch near = stretch(row, first.x, last.x);
      for (int place = near.first; place < near.end; ++place) visit(index[place]);
    }
  }

  std::vector<int> index;   ///< In the bodies that were sorted.
  std::vector<int> places;  ///< The reverse of that.
  std::vector<float> x, y, vx, vy, radius;
  std::vector<float> left_to_others;  ///< Of the work of avoiding it: half, or all if it stands.

 private:
  void lay_out(std::span<const Body> bodies, double range);

  Vec2 origin_;
  double cells_per_unit_ = 1;
  Cell size_;
  std::vector<int> starts_;  ///< Of each cell's bodies, and then their count.
  std::vector<int> homes_;   ///< Each body's cell.
};

}  // namespace sandpit::agents
