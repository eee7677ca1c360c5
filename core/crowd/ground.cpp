#include "sandpit/core/crowd/ground.hpp"

namespace sandpit::crowd {

void Ground::update(const Map& map, const std::vector<Disc>& obstacles) {
  update(map, obstacles, Edges::walled);
}

void Ground::update(const Map& map, const std::vector<Disc>& obstacles, Edges edges) {
  if (map.hash() == map_hash_ && obstacles == obstacles_ && edges == edges_) return;
  edges_ = edges;
  map_hash_ = map.hash();
  obstacles_ = obstacles;
  size_ = {std::min(map.width(), max_side), std::min(map.height(), max_side)};
  stride_ = size_.x + 2 * margin;
  terrain_.assign(static_cast<std::size_t>(stride_) * (size_.y + 2 * margin), wall);
  for (int y = 0; y < size_.y; ++y) map.read({y, 0, size_.x - 1}, &terrain_[slot({0, y})]);
  for (const Disc& obstacle : obstacles) {
    for (const Cell cell : cells_in(obstacle)) terrain_[slot(cell)] = wall;
  }
  if (period()) fill_margin_from_opposite_sides();
  find_cells_near_walls();
}

void Ground::fill_margin_from_opposite_sides() {
  for (int y = -margin; y < size_.y + margin; ++y) {
    for (int x = -margin; x < size_.x + margin; ++x)
      terrain_[slot({x, y})] = terrain(period().inside(Cell{x, y}));
  }
}

void Ground::find_cells_near_walls() {
  // Walls are 0, so the least of a square says whether it has one; and that is the least of its rows' leasts.
  std::vector<Terrain> rows(terrain_.size(), wall);
  const auto least = [](const Terrain* at, std::ptrdiff_t step) {
    return std::min(std::min(std::min(at[-2 * step], at[-step]), std::min(at[step], at[2 * step])), at[0]);
  };
  const std::size_t first = slot({0, 0});
  const std::size_t end = terrain_.size() - first;
  for (std::size_t i = margin; i < terrain_.size() - margin; ++i) rows[i] = least(&terrain_[i], 1);
  near_wall_.assign(terrain_.size(), 1);
  for (std::size_t i = first; i < end; ++i) near_wall_[i] = least(&rows[i], stride_) == wall ? 1 : 0;
}

std::vector<Cell> Ground::cells_in(Disc disc) const {
  const Cell low = cell_at(disc.at - Vec2{disc.radius, disc.radius});
  const Cell high = cell_at(disc.at + Vec2{disc.radius, disc.radius});
  std::vector<Cell> cells;
  for (int y = std::max(low.y, 0); y <= std::min(high.y, size_.y - 1); ++y) {
    for (int x = std::max(low.x, 0); x <= std::min(high.x, size_.x - 1); ++x) {
      if (disc.contains(centre_of({x, y}))) cells.push_back({x, y});
    }
  }
  return cells;
}

Vec2 Ground::wall_push(Vec2 at) const {
  const Cell here = cell_at(at);
  Vec2 push;
  if (!is_near_wall(here)) return push;
  for (int y = here.y - margin; y <= here.y + margin; ++y) {
    for (int x = here.x - margin; x <= here.x + margin; ++x) {
      if (terrain({x, y}) != wall) continue;
      const Vec2 away = at - centre_of({x, y});
      const double apart = length(away);
      const double closeness = std::max(1 - (apart - 0.5) / margin, 0.0);
      push += away * (closeness * closeness / std::max(apart, 0.5));
    }
  }
  return push;
}

std::vector<Cell> Ground::nearest_open_cells() const {
  constexpr Cell unknown{-1, -1};
  std::vector<Cell> nearest(terrain_.size(), unknown);
  std::vector<Cell> queue;
  for (int y = 0; y < size_.y; ++y) {
    for (int x = 0; x < size_.x; ++x) {
      if (is_open({x, y}) && is_near_wall({x, y})) queue.push_back(nearest[slot({x, y})] = {x, y});
    }
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (int side = 0; side < 8; side += 2) {
      const Cell cell = queue[next] + directions[side];
      if (!contains(cell) || is_open(cell) || nearest[slot(cell)] != unknown) continue;
      nearest[slot(cell)] = nearest[slot(queue[next])];
      queue.push_back(cell);
    }
  }
  return queue.empty() ? std::vector<Cell>() : nearest;
}

bool Ground::holds(const Agents& agents) const {
  for (int i = 0; i < agents.size(); ++i) {
    if (!is_open(agents.cell(i))) return false;
  }
  return true;
}

void Ground::evict(Agents& agents) const {
  if (holds(agents)) return;
  const std::vector<Cell> nearest = nearest_open_cells();
  if (nearest.empty()) return agents.resize(0);
  for (int i = 0; i < agents.size(); ++i) {
    if (is_open(agents.cell(i))) continue;
    Cell cell = cell_at(bounds().grown(-0.5).clamp(agents.position(i)));
    if (!is_open(cell)) cell = nearest[slot(cell)];
    agents.set_position(i, centre_of(cell) + noise(0, agents.id[i]) * 0.45);
  }
}

}  // namespace sandpit::crowd
