#pragma once

#include <span>
#include <vector>

#include "sandpit/core/math/cell.hpp"

namespace sandpit::crowd {

/// Alone, its surface is the circle of this radius. Its field reaches twice as far, and then is exactly 0.
struct Ball {
  float x = 0, y = 0, radius = 0;

  Ball() = default;
  Ball(Vec2 at, double size)
      : x(static_cast<float>(at.x)), y(static_cast<float>(at.y)), radius(static_cast<float>(size)) {}
};

/// The places at which a field is sampled.
struct Lattice {
  Vec2 origin;
  double spacing = 1;
  Cell size;

  /// The part of `area` that the balls reach, with samples at whole multiples of `spacing`, so that panning
  /// does not make the surface crawl.
  static Lattice covering(std::span<const Ball> balls, Bounds area, double spacing);
  Bounds bounds_of(CellBox samples) const;
};

struct Metaballs {
  std::vector<float> values;       ///< In row order. The surface is at 1.
  std::vector<CellBox> evaluated;  ///< The quadtree's leaves that some ball reaches, in samples.
  std::vector<CellBox> skipped;    ///< Its empty cells.
};

/// Sums the balls' fields. A quadtree passes each cell only the balls that reach it, and skips a cell that
/// has none. The values equal those of `metaballs_everywhere` bit for bit.
Metaballs metaballs(std::span<const Ball> balls, const Lattice& lattice);
/// Rounds a surface off, as its tension would: each value becomes the mean of the square that reaches `reach`
/// samples from it, with 0 beyond the edges. The cost does not depend on `reach`.
void smooth(std::vector<float>& values, Cell size, int reach);
/// Every ball at every sample.
std::vector<float> metaballs_everywhere(std::span<const Ball> balls, const Lattice& lattice);

}  // namespace sandpit::crowd
