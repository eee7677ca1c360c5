#pragma once

#include <span>
#include <vector>

#include "sandpit/core/path/options.hpp"
#include "sandpit/core/path/search_grid.hpp"

/// From a path along the grid to a natural one. No stage makes a clear path touch a wall.
namespace sandpit::path {

/// Of three points in a row, drops the middle one if the rectangle round the outer two holds no wall and the
/// path gets no dearer.
std::vector<Cell> rubber_band(const SearchGrid& grid, std::span<const Cell> cells);

std::vector<Vec2> centres_of(std::span<const Cell> cells);

/// Halves segments until none is longer than 1.5 cells, which keeps the spline close to the path.
std::vector<Vec2> add_midpoints(std::span<const Vec2> points);

/// Adds three Catmull-Rom points to each segment, unless the curve would touch a wall there.
std::vector<Vec2> add_spline(const Map& map, std::span<const Vec2> points);

/// The stages that were asked for; the others are empty.
struct Refinement {
  std::vector<Vec2> grid;
  std::vector<Vec2> rubber_band;
  std::vector<Vec2> midpoints;
  std::vector<Vec2> spline;

  const std::vector<Vec2>& last_stage() const {
    if (!spline.empty()) return spline;
    return rubber_band.empty() ? grid : rubber_band;
  }
};

Refinement refine(const SearchGrid& grid, std::span<const Cell> cells, bool rubberband, bool smooth);
/// A path with `points`, or for a radius or costs of its own, is left as it is: a shortcut or a curve could
/// graze a wall.
Refinement refine_result(const SearchGrid& grid, const Result& result, bool rubberband, bool smooth);

double polyline_length(std::span<const Vec2> points);

}  // namespace sandpit::path
