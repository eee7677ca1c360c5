#pragma once

#include <optional>

#include "sandpit/core/terrain/layer.hpp"

/// One cell sees another if the segment between their centres touches no wall's closed square: grazing a
/// corner blocks it. Everything here is exact, and symmetric.
namespace sandpit::terrain {

struct Cone {
  Vec2 facing{1, 0};  ///< A unit vector.
  double fov = 90;    ///< Degrees, from edge to edge.
  double range = 0;   ///< Cells; 0 is no limit.
};

/// Of the angle between a cone's facing and a cell in it.
double least_cosine_of(double fov);

/// Shadowcasting over one map. Making it takes time and 4 bytes for each cell; its queries are safe on any
/// thread.
class Sight {
 public:
  explicit Sight(const Map& map = {});

  const Map& map() const { return map_; }
  /// Each cell in sight once, `from` included, up to `reach` columns and rows away. A wall sees nothing.
  std::vector<Cell> cells(Cell from, int reach = Map::max_side) const;
  /// How many there are, without visiting each.
  int count(Cell from) const;
  /// Those of them in the cone, whose own cell always is.
  std::vector<Cell> cone(Cell from, const Cone& cone) const;

 private:
  template <class Emit>
  void cast(Cell from, int reach, Emit emit) const;
  template <class Emit>
  void cast_octant(Cell from, Cell out, int across, int reach, Emit& emit) const;

  Map map_;
  /// For each straight direction, how many cells from this one on are as open as it is: positive for open
  /// ones, negative for walls, and 127 at most.
  std::array<std::vector<std::int8_t>, 4> runs_;
};

/// 1 in those cells.
Layer layer_of(const Map& map, const std::vector<Cell>& cells);
/// Gives half strength to hidden open cells that are next to a seen one.
void add_fringe(Layer& sight, const Map& map, const std::vector<Cell>& seen);

struct Obstruction {
  Cell wall;
  Vec2 corner;  ///< The one of its corners that is nearest to the line.
};

/// The first wall in the way, if there is one.
std::optional<Obstruction> probe(const Map& map, Cell from, Cell to);

}  // namespace sandpit::terrain
