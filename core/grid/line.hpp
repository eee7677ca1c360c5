#pragma once

#include <cstdlib>

#include "sandpit/core/math/cell.hpp"

namespace sandpit {

/// Visits, in order, every cell whose closed square the segment between two centres touches: through a
/// corner, that is both cells beside it. Stops, returning false, when `visit` does. Exact.
template <class Visit>
bool walk_line(Cell from, Cell to, Visit&& visit) {
  const int across = std::abs(to.x - from.x);
  const int down = std::abs(to.y - from.y);
  const Cell step{to.x > from.x ? 1 : -1, to.y > from.y ? 1 : -1};
  int lead = across - down;  // Positive when the next column's edge comes before the next row's.
  for (Cell at = from; visit(at);) {
    if (at == to) return true;
    if (lead == 0 && !(visit(Cell{at.x + step.x, at.y}) && visit(Cell{at.x, at.y + step.y}))) return false;
    const int side = lead;
    if (side >= 0) {
      at.x += step.x;
      lead -= 2 * down;
    }
    if (side <= 0) {
      at.y += step.y;
      lead += 2 * across;
    }
  }
  return false;
}

/// True if the segment between the two centres touches no wall, not even at a corner.
template <class Grid>
bool line_of_sight(const Grid& grid, Cell from, Cell to) {
  return walk_line(from, to, [&grid](Cell cell) { return grid.is_open(cell); });
}

/// As `walk_line` for any two points, from left to right. It errs on the safe side: passing within 1e-9 of a
/// cell is touching it.
template <class Visit>
bool walk_segment(Vec2 a, Vec2 b, Visit&& visit) {
  constexpr double reach = 0.5 + 1e-9;
  if (a.x > b.x) std::swap(a, b);
  const auto first_cell = [](double low) { return static_cast<int>(std::ceil(low - reach)); };
  const auto last_cell = [](double high) { return static_cast<int>(std::floor(high + reach)); };
  const auto y_at = [&](double x) { return a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x); };
  for (int x = first_cell(a.x); x <= last_cell(b.x); ++x) {
    const double enter = x - reach <= a.x || a.x == b.x ? a.y : y_at(x - reach);
    const double leave = x + reach >= b.x || a.x == b.x ? b.y : y_at(x + reach);
    for (int y = first_cell(std::min(enter, leave)); y <= last_cell(std::max(enter, leave)); ++y) {
      if (!visit(Cell{x, y})) return false;
    }
  }
  return true;
}

/// As `line_of_sight` for any two points.
template <class Grid>
bool segment_is_clear(const Grid& grid, Vec2 a, Vec2 b) {
  return walk_segment(a, b, [&grid](Cell cell) { return grid.is_open(cell); });
}

}  // namespace sandpit
