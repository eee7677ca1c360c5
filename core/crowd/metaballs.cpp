#include "sandpit/core/crowd/metaballs.hpp"

#include <deque>

namespace sandpit::crowd {
namespace {

constexpr int leaf_side = 16;

/// A ball, measured in samples.
struct Source {
  float x, y;
  float falloff;  ///< 1 over the square of its reach.
  CellBox reach;
};

Source source_of(const Ball& ball, const Lattice& lattice) {
  const Vec2 at = (Vec2{ball.x, ball.y} - lattice.origin) / lattice.spacing;
  const double reach = std::max(2 * ball.radius / lattice.spacing, 1e-3);
  const Vec2 corner{reach, reach};
  return {static_cast<float>(at.x),
          static_cast<float>(at.y),
          static_cast<float>(1 / (reach * reach)),
          {cell_at(at - corner), cell_at(at + corner) + Cell{1, 1}}};
}

CellBox overlap(CellBox a, CellBox b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.end.x, b.end.x), std::min(a.end.y, b.end.y)}};
}

void add_field(const Source& ball, CellBox box, int width, std::vector<float>& values) {
  constexpr float surface = 0.75F * 0.75F;  // What the kernel gives at half its reach.
  const float centre = ball.x;
  const float falloff = ball.falloff;
  for (int y = box.min.y; y < box.end.y; ++y) {
    const float dy = static_cast<float>(y) - ball.y;
    float* row = &values[static_cast<std::size_t>(y) * width];
    for (int x = box.min.x; x < box.end.x; ++x) {
      const float dx = static_cast<float>(x) - centre;
      const float near = std::max(1 - (dx * dx + dy * dy) * falloff, 0.0F);
      row[x] += near * near * (1 / surface);
    }
  }
}

class Descent {
 public:
  Descent(std::span<const Ball> balls, const Lattice& lattice) : whole_{{}, lattice.size} {
    result.values.resize(static_cast<std::size_t>(lattice.size.x) * lattice.size.y);
    std::vector<Source> all;
    all.reserve(balls.size());
    for (const Ball& ball : balls) all.push_back(source_of(ball, lattice));
    int side = leaf_side;
    while (side < std::max(lattice.size.x, lattice.size.y)) side *= 2;
    visit({}, side, all, 0);
  }

  Metaballs result;

 private:
  void visit(Cell corner, int side, const std::vector<Source>& outer, std::size_t depth) {
    const CellBox box = overlap({corner, corner + Cell{side, side}}, whole_);
    if (box.empty()) return;
    if (levels_.size() == depth) levels_.emplace_back();
    std::vector<Source>& near = levels_[depth];
    near.clear();
    for (const Source& ball : outer) {
      if (!overlap(ball.reach, box).empty()) near.push_back(ball);
    }
    if (near.empty()) return result.skipped.push_back(box);
    if (side > leaf_side) {
      for (const Cell part : {Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{1, 1}})
        visit(corner + part * (side / 2), side / 2, near, depth + 1);
      return;
    }
    result.evaluated.push_back(box);
    for (const Source& ball : near) add_field(ball, overlap(ball.reach, box), whole_.end.x, result.values);
  }

  CellBox whole_;
  std::deque<std::vector<Source>> levels_;
};

/// Smooths down the columns, and returns them as rows.
std::vector<float> smoothed_and_turned(const std::vector<float>& values, Cell size, int reach) {
  const double share = 1.0 / (2 * reach + 1);
  const auto width = static_cast<std::size_t>(size.x);
  std::vector<double> sums(width);
  const auto add_row = [&](int y, double sign) {
    if (y < 0 || y >= size.y) return;
    for (std::size_t x = 0; x < width; ++x) sums[x] += sign * values[y * width + x];
  };
  std::vector<float> turned(values.size());
  for (int y = 0; y < reach; ++y) add_row(y, 1);
  for (int y = 0; y < size.y; ++y) {
    add_row(y + reach, 1);
    for (std::size_t x = 0; x < width; ++x) turned[x * size.y + y] = static_cast<float>(sums[x] * share);
    add_row(y - reach, -1);
  }
  return turned;
}

}  // namespace

void smooth(std::vector<float>& values, Cell size, int reach) {
  values = smoothed_and_turned(smoothed_and_turned(values, size, reach), {size.y, size.x}, reach);
}

Lattice Lattice::covering(std::span<const Ball> balls, Bounds area, double spacing) {
  Bounds reached{area.max, area.min};
  for (const Ball& ball : balls) {
    const double reach = 2 * ball.radius;
    reached.min = {std::min(reached.min.x, ball.x - reach), std::min(reached.min.y, ball.y - reach)};
    reached.max = {std::max(reached.max.x, ball.x + reach), std::max(reached.max.y, ball.y + reach)};
  }
  const Vec2 low = area.clamp(reached.min) / spacing;
  const Vec2 high = area.clamp(reached.max) / spacing;
  if (high.x <= low.x || high.y <= low.y) return {};
  const Vec2 first{std::floor(low.x) - 1, std::floor(low.y) - 1};
  return {first * spacing, spacing, cell_at(high - first) + Cell{3, 3}};
}

Bounds Lattice::bounds_of(CellBox samples) const {
  const auto corner = [this](Cell sample) { return origin + (centre_of(sample) - Vec2{0.5, 0.5}) * spacing; };
  return {corner(samples.min), corner(samples.end)};
}

Metaballs metaballs(std::span<const Ball> balls, const Lattice& lattice) {
  return std::move(Descent(balls, lattice).result);
}

std::vector<float> metaballs_everywhere(std::span<const Ball> balls, const Lattice& lattice) {
  std::vector<float> values(static_cast<std::size_t>(lattice.size.x) * lattice.size.y);
  // A row at a time, which then stays in the cache.
  std::vector<Source> sources;
  sources.reserve(balls.size());
  for (const Ball& ball : balls) sources.push_back(source_of(ball, lattice));
  for (int y = 0; y < lattice.size.y; ++y) {
    for (const Source& ball : sources)
      add_field(ball, {{0, y}, {lattice.size.x, y + 1}}, lattice.size.x, values);
  }
  return values;
}

}  // namespace sandpit::crowd
