#include "sandpit/core/path/refine.hpp"

#include <algorithm>
#include <bit>

#include "sandpit/core/grid/line.hpp"

namespace sandpit::path {
namespace {

bool rectangle_is_open(const SearchGrid& grid, Cell a, Cell b) {
  const auto [left, right] = std::minmax(a.x, b.x);
  for (int y = std::min(a.y, b.y); y <= std::max(a.y, b.y); ++y) {
    for (int x = left; x <= right; x += BitLines::window) {
      if (std::countr_one(grid.rows().from(y, x)) < std::min(right + 1 - x, BitLines::window)) return false;
    }
  }
  return true;
}

/// Prices a segment as steps along its longer axis. A step that ends between two cells pays for the dearer,
/// so a shortcut never looks cheap by squeezing past a swamp. Between neighbours it is the grid's own cost.
double segment_cost(const SearchGrid& grid, Cell from, Cell to) {
  const Cell offset = to - from;
  const int steps = std::max(std::abs(offset.x), std::abs(offset.y));
  int paid = 0;
  for (int i = 1; i <= steps; ++i) {
    const Cell scaled = from * steps + offset * i;
    const Cell low{scaled.x / steps, scaled.y / steps};
    const Cell high{(scaled.x + steps - 1) / steps, (scaled.y + steps - 1) / steps};
    paid += std::max(grid.terrain(grid.index_of(low)), grid.terrain(grid.index_of(high)));
  }
  return steps == 0 ? 0 : length(centre_of(offset)) * paid / steps;
}

bool can_drop(const SearchGrid& grid, Cell before, Cell middle, Cell after) {
  if (!rectangle_is_open(grid, before, after)) return false;
  return !grid.has_costs() || segment_cost(grid, before, after) <= segment_cost(grid, before, middle) +
                                                                       segment_cost(grid, middle, after) +
                                                                       1e-9;
}

Vec2 catmull_rom(Vec2 before, Vec2 from, Vec2 to, Vec2 after, double t) {
  const Vec2 cubic = (from - to) * 3 + after - before;
  const Vec2 square = before * 2 - from * 5 + to * 4 - after;
  return from + ((cubic * t + square) * t + (to - before)) * (t / 2);
}

}  // namespace

std::vector<Cell> rubber_band(const SearchGrid& grid, std::span<const Cell> cells) {
  std::vector<Cell> kept;
  for (const Cell cell : cells) {
    while (kept.size() >= 2 && can_drop(grid, kept[kept.size() - 2], kept.back(), cell)) kept.pop_back();
    kept.push_back(cell);
  }
  return kept;
}

std::vector<Vec2> centres_of(std::span<const Cell> cells) {
  std::vector<Vec2> points(cells.size());
  std::ranges::transform(cells, points.begin(), centre_of);
  return points;
}

std::vector<Vec2> add_midpoints(std::span<const Vec2> points) {
  std::vector<Vec2> dense;
  for (std::size_t i = 0; i < points.size(); ++i) {
    int pieces = 1;
    while (i > 0 && distance(points[i - 1], points[i]) > 1.5 * pieces) pieces *= 2;
    for (int k = 1; k < pieces; ++k)
      dense.push_back(lerp(points[i - 1], points[i], static_cast<double>(k) / pieces));
    dense.push_back(points[i]);
  }
  return dense;
}

std::vector<Vec2> add_spline(const Map& map, std::span<const Vec2> points) {
  std::vector<Vec2> curve(points.begin(), points.begin() + (points.empty() ? 0 : 1));
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const Vec2 before = points[i == 0 ? 0 : i - 1];
    const Vec2 after = points[std::min(i + 2, points.size() - 1)];
    std::array<Vec2, 5> stretch{points[i], {}, {}, {}, points[i + 1]};
    for (int k = 1; k < 4; ++k) stretch[k] = catmull_rom(before, points[i], points[i + 1], after, k / 4.0);
    bool clear = true;
    for (int k = 0; k < 4; ++k) clear = clear && segment_is_clear(map, stretch[k], stretch[k + 1]);
    curve.insert(curve.end(), stretch.begin() + (clear ? 1 : 4), stretch.end());
  }
  return curve;
}

Refinement refine(const SearchGrid& grid, std::span<const Cell> cells, bool rubberband, bool smooth) {
  Refinement stages{.grid = centres_of(cells)};
  if (rubberband) stages.rubber_band = centres_of(rubber_band(grid, cells));
  if (smooth) {
    stages.midpoints = add_midpoints(stages.last_stage());
    stages.spline = add_spline(grid.map(), stages.midpoints);
  }
  return stages;
}

double polyline_length(std::span<const Vec2> points) {
  double total = 0;
  for (std::size_t i = 1; i < points.size(); ++i) total += distance(points[i - 1], points[i]);
  return total;
}

Refinement refine_result(const SearchGrid& grid, const Result& result, bool rubberband, bool smooth) {
  if (!result.points.empty()) return {.grid = result.points};
  // The stages know only the map's own costs.
  const bool is_plain = result.plan.options.radius == 0 && result.plan.options.costs == usual_costs;
  // Each stretch between links is refined by itself.
  Refinement whole;
  std::size_t first = 0;
  for (std::size_t link = 0; link <= result.links.size(); ++link) {
    const std::size_t end = link < result.links.size() ? result.links[link].step + 1 : result.cells.size();
    const Refinement stretch = refine(grid, std::span(result.cells).subspan(first, end - first),
                                      rubberband && is_plain, smooth && is_plain);
    for (const auto stage :
         {&Refinement::grid, &Refinement::rubber_band, &Refinement::midpoints, &Refinement::spline})
      std::ranges::copy(stretch.*stage, std::back_inserter(whole.*stage));
    first = end;
  }
  return whole;
}

}  // namespace sandpit::path
