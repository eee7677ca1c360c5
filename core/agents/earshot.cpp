#include "sandpit/core/agents/earshot.hpp"

#include <limits>
#include <queue>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit::agents {

Earshot::Earshot(const Map& map, Vec2 source, double loudness)
    : source_(cell_at(source)), loudness_(loudness) {
  if (!(loudness >= 0 && loudness <= loudest))
    throw InputError(cat("a loudness must be from 0 to ", loudest, ", not ", loudness));
  if (map.empty()) return;
  reach_ = static_cast<int>(loudness);
  const std::size_t side = 2 * reach_ + 1;
  travelled_.assign(side * side, std::numeric_limits<double>::infinity());
  using Front = std::tuple<double, int, int>;
  std::priority_queue<Front, std::vector<Front>, std::greater<>> fronts;
  const auto reach = [&](Cell cell, double travelled) {
    if (travelled > loudness || !map.is_open(cell)) return;
    double& least = travelled_[*slot_of(cell)];
    if (travelled >= least) return;
    least = travelled;
    fronts.emplace(travelled, cell.x, cell.y);
  };
  reach(source_, 0);
  while (!fronts.empty()) {
    const auto [travelled, x, y] = fronts.top();
    fronts.pop();
    if (travelled > travelled_[*slot_of({x, y})]) continue;
    for (const Cell step : directions) {
      const bool cuts_a_corner = !map.is_open({x + step.x, y}) || !map.is_open({x, y + step.y});
      if (!cuts_a_corner) reach(Cell{x, y} + step, travelled + length(centre_of(step)));
    }
  }
}

std::optional<std::size_t> Earshot::slot_of(Cell cell) const {
  const Cell offset = cell - source_;
  if (std::max(std::abs(offset.x), std::abs(offset.y)) > reach_) return std::nullopt;
  return (offset.y + reach_) * (2 * reach_ + 1) + offset.x + reach_;
}

std::optional<double> Earshot::strength_at(Vec2 point) const {
  const Cell cell = cell_at(point);
  const std::optional<std::size_t> slot = slot_of(cell);
  const bool is_open_floor = travelled_.empty();
  if (!is_open_floor && !slot) return std::nullopt;
  const double travelled = is_open_floor ? length(centre_of(cell - source_)) : travelled_[*slot];
  return travelled <= loudness_ ? std::optional(loudness_ - travelled) : std::nullopt;
}

}  // namespace sandpit::agents
