#include "sandpit/core/terrain/openness.hpp"

#include <algorithm>

namespace sandpit::terrain {
namespace {

/// For each cell, how far the nearest wall in its column is.
std::vector<std::int16_t> column_distances(const Map& map) {
  const int width = map.width();
  std::vector<std::int16_t> distances(static_cast<std::size_t>(width) *
                                      (map.height() + 2));  // A row of wall at each end.
  std::vector<Terrain> cells(width);
  const auto row = [&](int y) { return &distances[static_cast<std::size_t>(y + 1) * width]; };
  for (int y = 0; y < map.height(); ++y) {
    map.read({y, 0, width - 1}, cells.data());
    std::int16_t* here = row(y);
    for (int x = 0; x < width; ++x)
      here[x] = static_cast<std::int16_t>((here[x - width] + 1) * static_cast<int>(cells[x] != wall));
  }
  for (int y = map.height() - 1; y >= 0; --y) {
    std::int16_t* here = row(y);
    for (int x = 0; x < width; ++x)
      here[x] = std::min(here[x], static_cast<std::int16_t>(here[x + width] + 1));
  }
  return distances;
}

/// Column `x` offers (at - x)² + height², kept as lift - 2·x·at + at².
struct Parabola {
  std::int64_t x;
  std::int64_t lift;
};

/// Meijster's second pass for the open cells between two walls of a row: the lower envelope of the columns'
/// parabolas. As a convex hull of (x, lift) it needs no division.
void fill_stretch(const std::int16_t* heights, int first, int last, Parabola* hull, float* out) {
  int count = 0;
  for (std::int64_t x = first - 1; x <= last + 1; ++x) {
    const std::int64_t height = x < first || x > last ? 0 : heights[x];
    const Parabola next{x, x * x + height * height};
    for (; count >= 2; --count) {
      const Parabola& a = hull[count - 2];
      const Parabola& b = hull[count - 1];
      if ((b.lift - a.lift) * (next.x - b.x) < (next.lift - b.lift) * (b.x - a.x)) break;
    }
    hull[count++] = next;
  }
  const Parabola* lowest = hull;
  for (std::int64_t at = first; at <= last; ++at) {
    const auto value = [at](const Parabola* parabola) { return parabola->lift - 2 * parabola->x * at; };
    while (lowest + 1 < hull + count && value(lowest + 1) <= value(lowest)) ++lowest;
    out[at] = 1 / static_cast<float>(value(lowest) + at * at);
  }
}

/// Most cells of most maps are within this of a wall.
constexpr int near = 16;

/// The squared distance to the nearest wall, where that is at most `near`, and something larger elsewhere.
/// Trying every column in reach has no branches and runs in vectors, which beats the envelope several times
/// over.
void near_distances(const std::int16_t* heights, int width, std::int16_t* __restrict squares,
                    std::int16_t* __restrict best) {
  for (int x = 0; x < width; ++x) {
    const auto height = std::min<std::int16_t>(heights[x], near + 1);
    best[x] = squares[x] = static_cast<std::int16_t>(height * height);
  }
  for (int k = 1; k <= near; ++k) {
    for (int x = 0; x < width; ++x)
      best[x] =
          std::min(best[x], static_cast<std::int16_t>(std::min(squares[x - k], squares[x + k]) + k * k));
  }
}

}  // namespace

Layer openness(const Map& map) {
  Layer layer(map);
  const std::vector<std::int16_t> distances = column_distances(map);
  std::vector<Parabola> hull(map.width() + 2);
  const int width = map.width();
  std::vector<std::int16_t> squares(width + 2 * near);  // With walls at both ends.
  std::vector<std::int16_t> best(width);
  for (int y = 0; y < map.height(); ++y) {
    const std::int16_t* heights = &distances[map.index_of({0, y + 1})];
    float* out = &layer[{0, y}];
    near_distances(heights, width, &squares[near], best.data());
    for (int x = 0; x < width; ++x)
      out[x] = static_cast<float>(best[x] != 0) / static_cast<float>(std::max<std::int16_t>(best[x], 1));
    for (int x = 0; x < width; ++x) {
      if (best[x] <= near * near) continue;
      int first = x;
      while (first > 0 && heights[first - 1] != 0) --first;
      while (x < width && heights[x] != 0) ++x;
      fill_stretch(heights, first, x - 1, hull.data(), out);
    }
  }
  return layer;
}

}  // namespace sandpit::terrain
