#pragma once

#include "sandpit/core/nav/mesh.hpp"

/// Inside the mesh, the corners of cells are whole numbers: the map's top left corner is 0,0.
namespace sandpit::nav::detail {

inline Vec2 in_cells(Vec2 point) { return point - Vec2{0.5, 0.5}; }

/// One side of a polygon, which lies where `cross(end - start, point - start)` is positive. A polygon's
/// sides follow each other in the tile.
struct Side {
  /// What lies across it. Each border is named by a half of `directions`' index.
  enum class Beyond : std::uint8_t { east_tile, south_tile, west_tile, north_tile, wall, dead_end, polygon };

  std::int16_t x = 0;  ///< Of its start.
  std::int16_t y = 0;
  std::uint16_t next = 0;
  std::uint16_t polygon = 0;  ///< Which goes by its first side.
  /// The same side as its other polygon has it. On a border, the place along it of the side's first cell.
  std::uint16_t twin = 0;
  std::uint16_t corner = 0;  ///< The start's number among the corners of walls, if it is one.
  Beyond beyond = Beyond::wall;
  /// If just one of the four cells round the start is a wall, the way to that; otherwise 0, 0.
  std::int8_t wall_x = 0;
  std::int8_t wall_y = 0;

  Vec2 start() const { return {static_cast<double>(x), static_cast<double>(y)}; }
  bool is_on_border() const { return beyond < Beyond::wall; }
};

/// What a path must go round at a corner: the wall, and the dead ends on both sides of it, which are of no
/// use to a path that has no end in them. Most steps of a staircase are then no corner at all.
struct Wedge {
  /// From the corner. The wedge turns from the first to the second, from +X toward +Y.
  std::array<std::int8_t, 2> first{};
  std::array<std::int8_t, 2> second{};

  /// Whether a path that arrives along `way` can go on round it.
  bool is_passed_by(Vec2 way) const {
    const Vec2 from{static_cast<double>(first[0]), static_cast<double>(first[1])};
    const Vec2 to{static_cast<double>(second[0]), static_cast<double>(second[1])};
    return cross(from, to) >= 0 && cross(from, way) * cross(way, to) <= 0;
  }
};

/// It depends only on its own cells and those that touch them, and refers to no other tile.
struct Tile {
  std::vector<Side> sides;
  std::vector<Wedge> wedges;  ///< By corner. On the border they are empty, and let every path pass.
  /// For each border, by `Side::twin`: the side that lies there.
  std::array<std::array<std::uint16_t, Mesh::tile_side>, 4> borders{};
  /// For each open cell, in row order: a polygon that holds its centre.
  std::array<std::uint16_t, std::size_t{Mesh::tile_side} * Mesh::tile_side> polygons{};
  int polygon_count = 0;
  int corner_count = 0;
};

/// `origin` is its top left cell.
Tile build_tile(const Map& map, Cell origin);
/// Between two maps of one size: round the cells that are open in only one, and one cell more each way.
std::vector<CellBox> boxes_round_changes(const Map& before, const Map& after);

}  // namespace sandpit::nav::detail
