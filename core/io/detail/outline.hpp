#pragma once

#include "sandpit/core/base/map.hpp"

/// Shapes, and the cells that they block. Here cell X,Y spans from X to X + 1.
namespace sandpit::io::detail {

struct Outline {
  std::vector<Vec2> points;  ///< One or more.
  bool is_closed = false;

  Bounds bounds() const;
};

/// A grid that is being made into a map.
class Cells {
 public:
  /// Throws InputError past the limit.
  explicit Cells(Cell grid_size);

  bool contains(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y; }
  /// Does nothing beyond the edge.
  void set(Cell cell, Terrain terrain) {
    if (contains(cell)) cells_[static_cast<std::size_t>(cell.y) * size.x + cell.x] = terrain;
  }
  /// Walls the cells whose centres it holds. A line, or a shape that is thinner than a cell, walls those that
  /// it passes through, so that it still blocks. Throws InputError once the shapes have been too much work.
  void block(const Outline& outline);
  Map map() const { return {size.x, size.y, cells_}; }

  const Cell size;

 private:
  void spend(double work);
  /// Says whether it holds any centre.
  bool fill(const Outline& outline);
  void trace(Vec2 from, Vec2 to);
  /// `turn` is 1 or -1, as the polygon's way round.
  void trace_edges(const std::vector<Vec2>& points, double turn);
  /// Only the parts that are thinner than a cell.
  void trace_necks(const std::vector<Vec2>& points, double turn);

  std::vector<Terrain> cells_;
  double work_ = 0;
};

}  // namespace sandpit::io::detail
