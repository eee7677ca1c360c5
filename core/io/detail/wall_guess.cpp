#include "sandpit/core/io/detail/wall_guess.hpp"

#include <map>
#include <queue>

#include "sandpit/core/base/text.hpp"

namespace sandpit::io::detail {
namespace {

/// Whether `test` holds for a cell of its place, or for one beside a point that lies near that cell's border.
template <class Test>
bool touches(const SpawnPoint& spawn, const Map& map, const Test& test) {
  constexpr double reach = 0.45;  // Cells. Walls have been rounded to whole ones.
  const Bounds centres = map.bounds().grown(-0.5);
  // One that has a size must overlap the cell, and not only lie against it.
  const bool has_size = std::min(spawn.place.size().x, spawn.place.size().y) > reach;
  const Bounds near = spawn.place.grown(has_size ? -0.01 : reach);
  const Cell first = cell_at(centres.clamp(near.min - Vec2{0.5, 0.5}));
  const Cell last = cell_at(centres.clamp(near.max - Vec2{0.5, 0.5}));
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (test(Cell{x, y})) return true;
    }
  }
  return false;
}

/// For each cell, whether it is joined to the spawn point, by steps or by links in either direction.
std::vector<bool> floor_joined_to(const SpawnPoint& spawn, const Map& map) {
  std::multimap<std::size_t, Cell> other_ends;
  for (const MapLink& link : map.links()) {
    other_ends.emplace(map.index_of(link.from), link.to);
    other_ends.emplace(map.index_of(link.to), link.from);
  }
  std::vector<bool> reached(map.cells().size());
  std::queue<Cell> open;
  const auto reach = [&](Cell cell) {
    if (map.is_open(cell) && !reached[map.index_of(cell)]) {
      reached[map.index_of(cell)] = true;
      open.push(cell);
    }
    return false;  // So that `touches` goes on to the other cells.
  };
  touches(spawn, map, reach);
  for (; !open.empty(); open.pop()) {
    const Cell cell = open.front();
    for (int straight = 0; straight < 8; straight += 2) reach(cell + directions[straight]);
    const auto [first, end] = other_ends.equal_range(map.index_of(cell));
    for (auto link = first; link != end; ++link) reach(link->second);
  }
  return reached;
}

}  // namespace

std::optional<std::string> doubt_about_walls(const Map& map, const std::vector<SpawnPoint>& spawn_points,
                                             bool is_made_for_collisions) {
  constexpr std::size_t most_checked = 200;
  if (!map.nearest_open({})) return "would leave no floor";
  std::vector<SpawnPoint> checked;
  for (const SpawnPoint& spawn : spawn_points) {
    const bool is_on_map = map.bounds().contains(spawn.place.centre() - Vec2{0.5, 0.5});
    if (is_on_map && checked.size() < most_checked) checked.push_back(spawn);
  }
  if (checked.empty()) return std::nullopt;
  const auto has_floor = [&map](const SpawnPoint& spawn) {
    return touches(spawn, map, [&map](Cell cell) { return map.is_open(cell); });
  };
  if (is_made_for_collisions && std::ranges::any_of(checked, has_floor)) return std::nullopt;
  const auto walled_in = std::ranges::find_if_not(checked, has_floor);
  if (walled_in != checked.end()) return cat("would put ", quote(walled_in->name), " inside a wall");

  const std::vector<bool> joined = floor_joined_to(checked.front(), map);
  if (std::ranges::count(joined, true) == 1)
    return cat("would leave ", quote(checked.front().name), " no cell to step to");
  for (const SpawnPoint& spawn : checked) {
    if (!touches(spawn, map, [&](Cell cell) -> bool { return joined[map.index_of(cell)]; }))
      return cat("would cut ", quote(spawn.name), " off from ", quote(checked.front().name));
  }
  return std::nullopt;
}

}  // namespace sandpit::io::detail
