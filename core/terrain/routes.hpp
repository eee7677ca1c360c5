#pragma once

#include "sandpit/core/base/archive.hpp"

namespace sandpit::terrain {

/// The route from one cell to each that lies within reach of it, as straight legs from corner to corner. A
/// route is never dearer than the cheapest path along the grid, and touches no wall.
class Routes {
 public:
  Routes() = default;
  /// `reach` is a cost along the grid. The work grows with its square, and not with the map. From a wall
  /// there are none.
  Routes(const Map& map, Cell origin, int reach);

  /// Route 0 stays at the origin.
  int count() const { return static_cast<int>(ends_.size()); }
  Cell end(int route) const { return ends_[route]; }
  double cost(int route) const { return costs_[route]; }
  /// Where someone on that route is, having spent so much. It stops at the end.
  Vec2 along(int route, double spent) const;

  void fields(Archive& a);
  /// For checking a loaded state.
  bool is_sound() const;

 private:
  std::vector<Cell> ends_;
  std::vector<std::int32_t> corners_;  ///< The earlier route at whose end the last leg starts.
  std::vector<float> costs_;
};

}  // namespace sandpit::terrain
