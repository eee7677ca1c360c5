#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "sandpit/core/math/vec2.hpp"

namespace sandpit {

/// Column and row, from 0 at the top left. The cell has its centre at (x, y) and spans ±0.5.
struct Cell {
  int x = 0;
  int y = 0;

  bool operator==(const Cell&) const = default;
  Cell operator+(Cell other) const { return {x + other.x, y + other.y}; }
  Cell operator-(Cell other) const { return {x - other.x, y - other.y}; }
  Cell operator*(int factor) const { return {x * factor, y * factor}; }
};

inline Vec2 centre_of(Cell cell) { return {static_cast<double>(cell.x), static_cast<double>(cell.y)}; }

inline Cell cell_at(Vec2 point) {
  // As std::floor, which takes several times as long without SSE4.
  const auto nearest = [](double v) {
    const double shifted = std::clamp(v, -1e6, 1e6) + 0.5;
    const int truncated = static_cast<int>(shifted);
    return truncated - (truncated > shifted ? 1 : 0);
  };
  return {nearest(point.x), nearest(point.y)};
}

inline std::int64_t squared_distance(Cell a, Cell b) {
  const std::int64_t across = a.x - b.x;
  const std::int64_t down = a.y - b.y;
  return across * across + down * down;
}

/// The eight steps, turning from +X toward +Y. Odd ones are diagonal.
inline constexpr std::array<Cell, 8> directions{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

/// The cells of row `y` from column `first` to column `last`, both included.
struct Run {
  int y = 0;
  int first = 0;
  int last = 0;
};

/// A rectangle of cells; `min` is included and `end` is not.
struct CellBox {
  Cell min;
  Cell end;

  int width() const { return end.x - min.x; }
  int height() const { return end.y - min.y; }
  bool empty() const { return width() <= 0 || height() <= 0; }
};

}  // namespace sandpit
