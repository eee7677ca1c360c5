#pragma once

#include <vector>

#include "sandpit/core/math/cell.hpp"

namespace sandpit::nav::detail {

/// Positive if the way from `a` over `b` to `c` turns from +X toward +Y.
inline int turn_of(Cell a, Cell b, Cell c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

/// A constrained Delaunay triangulation of a small rectangle, in whole numbers and so exact. Triangle t has
/// the half-edges 3t to 3t + 2, which turn from +X toward +Y.
class Triangulation {
 public:
  static constexpr int none = -1;

  /// Its corners are the points 0 to 3.
  explicit Triangulation(Cell size);

  /// A point that is new, and in the rectangle. Returns its number. It is quickest near the last.
  int add(Cell point);
  /// Makes an edge between two points, with no other point between them. It must cross no other such edge.
  void constrain(int from, int to);

  int edge_count() const { return static_cast<int>(starts_.size()); }
  static int next(int edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
  static int previous(int edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }
  int twin(int edge) const { return twins_[edge]; }
  int start_of(int edge) const { return starts_[edge]; }
  Cell start(int edge) const { return points_[starts_[edge]]; }
  Cell end(int edge) const { return start(next(edge)); }

 private:
  /// An edge of the triangle that holds the point: the one that it lies on, if any.
  int locate(Cell point) const;
  void set_triangle(int first_edge, int a, int b, int c);
  int add_triangle(int a, int b, int c);
  void join(int edge, int other);
  void flip(int edge);
  void legalise();
  /// The edge from one point to another, or `none`.
  int edge_between(int from, int to) const;
  /// Calls `visit` with each edge that leaves the point, until it returns true.
  template <class Visit>
  void round(int point, Visit visit) const;

  std::vector<Cell> points_;
  std::vector<int> leaving_;  ///< For each point: an edge that starts there.
  std::vector<int> starts_;
  std::vector<int> twins_;
  std::vector<std::uint8_t> fixed_;
  std::vector<int> suspects_;  ///< Edges that may not be Delaunay.
};

}  // namespace sandpit::nav::detail
