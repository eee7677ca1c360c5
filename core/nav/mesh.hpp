#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sandpit/core/base/map.hpp"

/// Navigation meshes, and the shortest paths at any angle on them. Terrain costs mean nothing here.
namespace sandpit::nav {

namespace detail {
class Gates;
struct Tile;
}  // namespace detail

/// A map's floor as convex polygons, in square tiles. It never changes, so any number of threads can search
/// it, and copies share their tiles.
class Mesh {
 public:
  static constexpr int tile_side = 64;

  /// Builds every tile of the map.
  explicit Mesh(const Map& map = {});
  /// The mesh of `map`. It builds anew only the tiles that hold or touch a cell that differs from this one's.
  Mesh updated(const Map& map) const;

  /// The map that it was built from.
  const Map& map() const { return map_; }
  /// Of all tiles together.
  std::size_t polygon_count() const;
  /// How many tiles were built for it, and not taken over from an earlier mesh.
  int tiles_built() const { return tiles_built_; }
  /// The memory that it takes, shared tiles included.
  std::size_t bytes() const;

  /// Its corners, turning from +X toward +Y.
  using Polygon = std::vector<Vec2>;
  /// Those of the tiles that `area` touches.
  std::vector<Polygon> polygons_in(Bounds area) const;
  /// Wavefront OBJ: X is the column, Z the row, and the faces look up along Y.
  std::string obj_text() const;

  /// For searches. Tiles are in row order.
  const detail::Tile& tile(int number) const { return *tiles_[number]; }
  /// The number of tiles.
  int tile_count() const { return static_cast<int>(tiles_.size()); }
  /// Where polygons of neighbouring tiles meet.
  const detail::Gates& gates() const { return *gates_; }
  /// The number of tiles in a row.
  int tiles_across() const { return (map_.width() + tile_side - 1) / tile_side; }
  /// Added to a tile's own numbers for the corners of walls, it makes them the mesh's.
  int first_corner(int tile) const { return first_corners_[tile]; }
  /// The number of the walls' corners in all tiles.
  int corner_count() const { return first_corners_.back(); }

 private:
  void build_missing_tiles();

  Map map_;
  std::vector<std::shared_ptr<const detail::Tile>> tiles_;
  std::vector<int> first_corners_;
  std::shared_ptr<const detail::Gates> gates_;
  int tiles_built_ = 0;
};

}  // namespace sandpit::nav
