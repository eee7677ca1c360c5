#pragma once

#include <array>

#include "sandpit/core/crowd/ground.hpp"

namespace sandpit::crowd {

/// A value for each way out of a cell: +X, +Y, -X and -Y.
using Sides = std::array<float, 4>;
inline constexpr float unreachable = std::numeric_limits<float>::infinity();

/// A value for each cell, and for a border of one cell round them.
template <class T>
class Sheet {
 public:
  void reset(Cell size, const T& value) {
    stride_ = size.x + 2;
    values_.assign(static_cast<std::size_t>(stride_) * (size.y + 2), value);
  }
  int slot(Cell cell) const { return (cell.y + 1) * stride_ + cell.x + 1; }
  /// From a slot to its neighbour on each side.
  std::array<int, 4> steps() const { return {1, stride_, -1, -stride_}; }
  T& operator[](int at) { return values_[at]; }
  const T& operator[](int at) const { return values_[at]; }
  T& operator[](Cell cell) { return values_[slot(cell)]; }
  const T& operator[](Cell cell) const { return values_[slot(cell)]; }

 private:
  int stride_ = 0;
  std::vector<T> values_;
};

/// Two refinements of the marching in the Continuum Crowds paper.
struct MarchRules {
  /// Cells near a goal's corner start from the cost of the straight line.
  bool seeds_corners = true;
  /// Where both neighbours along an axis are settled, both are tried, and not just the cheaper step.
  bool tries_both_sides = true;
};

/// The least cost from each cell to a goal, by fast marching, where the cost depends on the direction.
class Potential {
 public:
  /// `cost` is that of leaving a cell by each side, and `unreachable` into or out of a wall.
  void march(const Ground& ground, const Sheet<Sides>& cost, const std::vector<Cell>& goals);
  void march(const Ground& ground, const Sheet<Sides>& cost, const std::vector<Cell>& goals,
             MarchRules rules);

  float at(Cell cell) const { return settled_[cell]; }
  /// A unit vector down the potential, or zero at a goal and where none can be reached.
  Vec2 heading(Cell cell) const { return {heading_[cell][0], heading_[cell][1]}; }
  /// The same between cells.
  Vec2 heading(Vec2 place) const;

 private:
  void offer(int slot, float value);
  int take_least();
  void seed_corners(const Ground& ground, const Sheet<Sides>& cost, const std::vector<Cell>& goals);
  void seed_round(Cell corner, const Ground& ground, const Sheet<Sides>& cost);
  void find_heading(int slot, const Sides& cost);

  Sheet<float> settled_;
  Sheet<float> offered_;
  Sheet<std::array<float, 2>> heading_;
  std::vector<std::uint64_t> heap_;  ///< A value's bits above a slot, which makes the order total.
};

}  // namespace sandpit::crowd
