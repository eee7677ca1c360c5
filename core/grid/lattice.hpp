#pragma once

#include "sandpit/core/base/map.hpp"

namespace sandpit {

/// The places at which a body fits, as a map that any search can take: whatever step a path may make between
/// its nodes, the body can make too. For a radius of up to half a cell that is the map itself. A larger body
/// gets a node every half cell, since it passes a door of even width along the line between two cells.
class Lattice {
 public:
  /// Radii of one size share a lattice.
  static int size_of(double radius);
  /// Those of a size above 1, half a cell apart. It has the links at both of whose ends the body fits, with
  /// their costs still in whole cells. It throws as the constructor does.
  static Map nodes_for(const Map& map, int size);

  /// Throws InputError if the body is larger than half a cell and the map more than 4,096 cells on a side.
  Lattice(const Map& map, double radius);

  const Map& nodes() const { return nodes_; }
  int nodes_a_cell() const { return static_cast<int>(1 / spacing_); }
  Vec2 point_of(Cell node) const { return centre_of(node) * spacing_; }
  Cell node_at(Vec2 point) const { return cell_at(point / spacing_); }
  /// The nearest open one of the nine round `point`, if it has one.
  std::optional<Cell> node_near(Vec2 point) const;

 private:
  Map nodes_;
  double spacing_ = 1;
};

}  // namespace sandpit
