#include "sandpit/core/agents/sightlines.hpp"

#include "sandpit/core/agents/sight.hpp"

namespace sandpit::agents {

Sightlines::Sightlines(const Map& map, Vec2 eye, Bounds area) : map_(&map), eye_(eye), area_(area) {
  constexpr double most_cells = 160 * 160;
  constexpr double margin = 2;  // So that no coordinate in the table is below 0, where a cast would round up.
  const Bounds covered = Bounds{{std::min(area.min.x, eye.x), std::min(area.min.y, eye.y)},
                                {std::max(area.max.x, eye.x), std::max(area.max.y, eye.y)}}
                             .grown(margin);
  if (map.empty() || covered.size().x * covered.size().y > most_cells) return;
  origin_ = cell_at(covered.min);
  const Cell size = cell_at(covered.max) - origin_ + Cell{1, 1};
  stride_ = size.x + 1;
  walls_before_.resize(static_cast<std::size_t>(stride_) * size.y);
  for (int y = 0; y < size.y; ++y) {
    std::uint16_t* row = &walls_before_[static_cast<std::size_t>(y) * stride_];
    for (int x = 0; x < size.x; ++x) row[x + 1] = row[x] + (map.is_open(origin_ + Cell{x, y}) ? 0 : 1);
  }
}

bool Sightlines::is_clear_to(Vec2 point) const {
  constexpr double reach = 0.5 + 1e-9;  // As in `walk_segment`.
  if (walls_before_.empty() || !area_.contains(point)) return is_line_clear(*map_, eye_, point);
  Vec2 top = eye_ - centre_of(origin_);
  Vec2 bottom = point - centre_of(origin_);
  if (top.y > bottom.y) std::swap(top, bottom);
  const auto first_cell = [](double low) { return static_cast<int>(low - reach) + 1; };
  const auto last_cell = [](double high) { return static_cast<int>(high + reach); };
  const bool is_level = top.y == bottom.y;
  const double slant = is_level ? 0 : (bottom.x - top.x) / (bottom.y - top.y);
  for (int y = first_cell(top.y), last = last_cell(bottom.y); y <= last; ++y) {
    const double enter = top.x + slant * (std::max(y - reach, top.y) - top.y);
    const double leave = bottom.x + slant * (std::min(y + reach, bottom.y) - bottom.y);
    const std::uint16_t* row = &walls_before_[static_cast<std::size_t>(y) * stride_];
    if (row[last_cell(std::max(enter, leave)) + 1] != row[first_cell(std::min(enter, leave))]) return false;
  }
  return true;
}

}  // namespace sandpit::agents
