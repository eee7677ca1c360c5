#pragma once

#include "sandpit/core/io/detail/thin_walls.hpp"

/// Shapes, and the cells that they block. Here cell X,Y spans from X to X + 1.
namespace sandpit::io::detail {

/// A place that is far off the largest map gives a cell that is less far off.
Cell cell_holding(Vec2 place);

struct Outline {
  std::vector<Vec2> points;  ///< One or more.
  bool is_closed = false;

  Bounds bounds() const;
  /// By the even-odd rule.
  bool holds(Vec2 point) const;
};

/// A grid that is being made into a map.
class Cells {
 public:
  /// Throws InputError past the limit.
  explicit Cells(Cell grid_size, Terrain at_first = ground);

  bool contains(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y; }
  bool is_wall(Cell cell) const {
    return contains(cell) && cells_[static_cast<std::size_t>(cell.y) * size.x + cell.x] == wall;
  }
  /// Does nothing beyond the edge.
  void set(Cell cell, Terrain terrain) {
    if (contains(cell)) cells_[static_cast<std::size_t>(cell.y) * size.x + cell.x] = terrain;
  }
  /// Sets the cells whose centres a closed shape holds, and says whether there are any. This and `block`
  /// throw InputError once the shapes have been too much work.
  bool fill(const Outline& outline, Terrain terrain);
  /// Walls the cells whose centres it holds. A line, or a part that is thinner than a cell, is a thin wall.
  void block(const Outline& outline);
  /// Walls a cell that has an obstacle off its centre, unless that would close a passage.
  void clutter(Cell cell) { thin_walls_.add_clutter(cell); }
  Map map() const;

  const Cell size;

 private:
  void spend(double work);
  void trace(Vec2 from, Vec2 to);
  /// `turn` is 1 or -1, as the polygon's way round.
  void trace_edges(const std::vector<Vec2>& points, double turn);
  /// Only the parts that are thinner than a cell.
  void trace_necks(const std::vector<Vec2>& points, double turn);

  std::vector<Terrain> cells_;
  ThinWalls thin_walls_;
  std::vector<Bounds> specks_;  ///< Of the shapes that are too small to hold a centre.
  double work_ = 0;
};

}  // namespace sandpit::io::detail
