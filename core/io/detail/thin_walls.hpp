#pragma once

#include "sandpit/core/base/map.hpp"

namespace sandpit::io::detail {

/// Obstacles that hold no cell's centre. A map has no thin walls, so each of them takes whole cells: as few
/// as will still block, and where there is a choice, those that keep doorways and corridors open. Here cell
/// X,Y spans from X to X + 1.
class ThinWalls {
 public:
  explicit ThinWalls(Cell grid_size) : size_(grid_size) {}

  /// It bars each step from one cell's centre to the next that crosses it. Returns the work that this took.
  int add_line(Vec2 from, Vec2 to);
  /// The cell is to be a wall, unless it is a passage.
  void add_clutter(Cell cell);
  /// `cells` has all other walls already, since a step into one of those is barred as it is.
  void build_into(std::vector<Terrain>& cells) const;

 private:
  bool contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < size_.x && cell.y < size_.y;
  }
  std::size_t index_of(Cell cell) const { return static_cast<std::size_t>(cell.y) * size_.x + cell.x; }
  std::uint8_t& marks_of(Cell cell);
  bool has(Cell cell, std::uint8_t mark) const;
  /// Those along one axis: 0 for x, and 1 for y.
  int bar_steps(Vec2 from, Vec2 to, int axis);
  bool is_barred(Cell from, Cell to) const;
  /// The steps that can be taken from a cell, and into how many groups walling it would part their ends.
  struct Ways {
    int count = 0;
    int groups = 0;
  };
  Ways ways_from(Cell cell, const std::vector<Terrain>& cells) const;

  /// A step between two open cells that a line bars.
  struct Bar {
    Cell nearer;  ///< The cell that the line passes through.
    Cell farther;
    bool nearer_is_dead_end = false;
    bool farther_is_dead_end = false;
    int urgency = 0;  ///< How often it has found that both its cells were passages.
  };
  std::vector<Bar> bars_among(const std::vector<Terrain>& cells) const;
  /// Walls one cell of each, in their order. Returns false if that may have closed a passage.
  bool wall_each(std::vector<Bar>& bars, std::vector<Terrain>& cells) const;

  Cell size_;
  std::vector<std::uint8_t> marks_;  ///< For each cell. It is empty until there is one.
};

}  // namespace sandpit::io::detail
