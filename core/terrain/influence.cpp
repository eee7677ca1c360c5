#include "sandpit/core/terrain/influence.hpp"

#include <algorithm>
#include <bit>

#include "sandpit/core/base/portable.hpp"
#include "sandpit/core/math/elementary.hpp"

namespace sandpit::terrain {
namespace {

/// Rows above, at and below the one being written; each may be read one cell beyond both ends.
using Rows = std::array<const float*, 3>;

float larger(float a, float b) { return a > b ? a : b; }
float smaller(float a, float b) { return a < b ? a : b; }

/// Branch-free, so that the compiler runs it in vectors. `weights` are for the neighbours in the order of
/// `directions`.
template <bool Signed>
void blend_row(const Rows old, const Rows open, const std::array<float, 8> weights, float growth,
               float* __restrict out, int width) {
  for (int x = 0; x < width; ++x) {
    float high = 0;
    float low = 0;
    SANDPIT_UNROLL_8
    for (int d = 0; d < 8; ++d) {
      const Cell step = directions[d];
      float offer = old[1 + step.y][x + step.x] * weights[d];
      if (d % 2 == 1) offer *= open[1][x + step.x] * open[1 + step.y][x];
      high = larger(high, offer);
      if constexpr (Signed) low = smaller(low, offer);
    }
    const float own = old[1][x];
    // A tie goes to the team that holds the cell.
    const float lead = high + low;
    const float strongest = Signed && (lead != 0 ? lead : own) < 0 ? low : high;
    const float value = ((1 - growth) * own + growth * strongest) * open[1][x];
    out[x] = std::abs(value) < 1e-30F ? 0 : value;
  }
}

/// Floats of one sign are ordered as their bits are, and a maximum of whole numbers can be taken in any
/// order.
void normalise(std::vector<float>& values) {
  std::int32_t high = 0;
  std::int32_t low = 0;
  for (const float value : values) {
    high = std::max(high, std::bit_cast<std::int32_t>(value));
    low = std::max(low, std::bit_cast<std::int32_t>(-value));
  }
  const float above = high > 0 ? std::bit_cast<float>(high) : 1;
  const float below = low > 0 ? std::bit_cast<float>(low) : 1;
  for (float& value : values) value /= value < 0 ? below : above;
}

}  // namespace

void Spreader::prepare(const Map& map) {
  const std::size_t stride = map.width() + 2;
  if (!map.same_size(map_)) open_ = std::vector<float>(stride * (map.height() + 2));
  for (const CellBox& box : map.changes_since(map_)) {
    for (int y = box.min.y; y < box.end.y; ++y) {
      for (int x = box.min.x; x < box.end.x; ++x)
        open_[(y + 1) * stride + x + 1] = map.is_open({x, y}) ? 1 : 0;
    }
  }
  map_ = map;
  window_.assign(3 * stride, 0);
}

void Spreader::step(const Map& map, Layer& layer, const Spread& spread) {
  prepare(map);
  std::array<float, 8> weights{};
  for (int d = 0; d < 8; ++d) {
    const Vec2 travel = -centre_of(directions[d]);
    const double against = (length(spread.drift) - dot(spread.drift, unit_or(travel))) / 2;
    weights[d] = static_cast<float>(math::exp(-(spread.decay + against) * length(travel)));
  }
  const int width = map.width();
  const std::size_t stride = width + 2;
  const auto old_row = [&](int y) { return &window_[(y + 3) % 3 * stride + 1]; };
  const auto open_row = [&](int y) { return &open_[(y + 1) * stride + 1]; };
  std::copy_n(layer.values.data(), width, old_row(0));
  for (int y = 0; y < map.height(); ++y) {
    y + 1 < map.height() ? std::copy_n(&layer[{0, y + 1}], width, old_row(y + 1))
                         : std::fill_n(old_row(y + 1), width, 0.0F);
    (spread.two_teams ? blend_row<true> : blend_row<false>)({old_row(y - 1), old_row(y), old_row(y + 1)},
                                                            {open_row(y - 1), open_row(y), open_row(y + 1)},
                                                            weights, static_cast<float>(spread.growth),
                                                            &layer[{0, y}], width);
  }
  if (spread.normalise) normalise(layer.values);
}

std::vector<std::pair<Cell, Cell>> front_line(const Layer& teams) {
  std::vector<std::pair<Cell, Cell>> edges;
  for (Cell cell; cell.y < teams.height; ++cell.y) {
    for (cell.x = 0; cell.x < teams.width; ++cell.x) {
      for (const Cell other : {cell + Cell{1, 0}, cell + Cell{0, 1}}) {
        if (static_cast<double>(teams.at(cell)) * teams.at(other) < 0) edges.emplace_back(cell, other);
      }
    }
  }
  return edges;
}

}  // namespace sandpit::terrain
