#include "sandpit/core/agents/body_grid.hpp"

#include <numeric>

namespace sandpit::agents {

void BodyGrid::lay_out(std::span<const Body> bodies, double range) {
  Bounds bounds = bodies.empty() ? Bounds() : Bounds{bodies[0].position, bodies[0].position};
  double largest = 0;
  for (const Body& body : bodies) {
    bounds.min = {std::min(bounds.min.x, body.position.x), std::min(bounds.min.y, body.position.y)};
    bounds.max = {std::max(bounds.max.x, body.position.x), std::max(bounds.max.y, body.position.y)};
    largest = std::max(largest, body.radius);
  }
  // A few bodies on a large map get larger cells, so that the time goes with their number.
  constexpr double most_cells_a_body = 16;
  const Vec2 extent = bounds.size();
  const double sparse_side = std::sqrt(extent.x * extent.y / (most_cells_a_body * (bodies.size() + 1)));
  origin_ = bounds.min;
  cells_per_unit_ = 1 / std::max(range + largest, sparse_side);
  size_ = {static_cast<int>(extent.x * cells_per_unit_) + 1,
           static_cast<int>(extent.y * cells_per_unit_) + 1};
}

Cell BodyGrid::cell_of(Vec2 point) const {
  const Vec2 scaled = (point - origin_) * cells_per_unit_;
  return {static_cast<int>(std::clamp(scaled.x, 0.0, size_.x - 1.0)),
          static_cast<int>(std::clamp(scaled.y, 0.0, size_.y - 1.0))};
}

void BodyGrid::sort(std::span<const Body> bodies, double range) {
  lay_out(bodies, range);
  const int count = static_cast<int>(bodies.size());
  starts_.assign(static_cast<std::size_t>(size_.x) * size_.y + 1, 0);
  homes_.resize(count);
  for (int i = 0; i < count; ++i) {
    const Cell cell = cell_of(bodies[i].position);
    homes_[i] = cell.y * size_.x + cell.x;
    ++starts_[homes_[i]];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  index.resize(count);
  places.resize(count);
  for (auto* numbers : {&x, &y, &vx, &vy, &radius, &left_to_others}) numbers->resize(count + padding);
  // Backward, so that each cell's end counts down to its start, and the order within it is kept.
  for (int i = count - 1; i >= 0; --i) {
    const Body& body = bodies[i];
    const int place = --starts_[homes_[i]];
    index[place] = i;
    places[i] = place;
    x[place] = static_cast<float>(body.position.x);
    y[place] = static_cast<float>(body.position.y);
    vx[place] = static_cast<float>(body.velocity.x);
    vy[place] = static_cast<float>(body.velocity.y);
    radius[place] = static_cast<float>(body.radius);
    left_to_others[place] = body.speed > 0 ? 0.5F : 1;
  }
}

BodyGrid::Stretch BodyGrid::stretch(int row, int first_column, int last_column) const {
  if (row < 0 || row >= size_.y) return {};
  return {starts_[row * size_.x + std::max(first_column, 0)],
          starts_[row * size_.x + std::min(last_column + 1, size_.x)]};
}

}  // namespace sandpit::agents
