#include <algorithm>

#include "sandpit/core/terrain/sight.hpp"
#include "scenes/hide_and_seek/arena.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

constexpr int widest_gap = 3;
constexpr std::size_t most_gaps = 4;
constexpr std::size_t largest_fort = 150;  // Cells.

/// A short run of open cells from wall to wall, that opens out on the side `outward`.
struct Door {
  Cell first;
  Cell along;
  int width;
  Cell outward;

  Gap gap() const {
    return {centre_of(first) + centre_of(along) * ((width - 1) / 2.0), centre_of(outward),
            static_cast<double>(width)};
  }
};

/// Room for a tool to lie across it, and for the builder to line up.
bool has_apron(const Map& map, const Door& door) {
  for (int out = 1; out <= 2; ++out) {
    for (int i = -1; i <= door.width; ++i) {
      if (!map.is_open(door.first + door.along * i + door.outward * out)) return false;
    }
  }
  return true;
}

std::vector<Door> doors_of(const Map& map) {
  std::vector<Door> doors;
  for (Cell cell; cell.y < map.height(); ++cell.y) {
    for (cell.x = 0; cell.x < map.width(); ++cell.x) {
      for (const Cell along : {Cell{1, 0}, Cell{0, 1}}) {
        if (map.is_open(cell - along)) continue;
        int width = 0;
        while (width <= widest_gap && map.is_open(cell + along * width)) ++width;
        for (const int side : {-1, 1}) {
          const Door door{cell, along, width, Cell{along.y, along.x} * side};
          if (width > 0 && width <= widest_gap && has_apron(map, door)) doors.push_back(door);
        }
      }
    }
  }
  return doors;
}

/// Floods from inside `seed`, stopping at every door that leads out. Nothing if that does not enclose a small
/// place.
std::optional<Fort> room_behind(const Map& map, const std::vector<Door>& doors,
                                const std::multimap<std::size_t, std::size_t>& doors_at, std::size_t seed) {
  Fort fort{.cells = {doors[seed].first - doors[seed].outward}};
  if (!map.is_open(fort.cells[0])) return std::nullopt;
  std::vector<std::size_t> used;
  for (std::size_t next = 0; next < fort.cells.size(); ++next) {
    for (int d = 0; d < 8; d += 2) {
      const Cell cell = fort.cells[next] + directions[d];
      if (!map.is_open(cell) || std::ranges::count(fort.cells, cell) > 0) continue;
      const auto [first, last] = doors_at.equal_range(map.index_of(cell));
      const auto exit = std::find_if(
          first, last, [&](const auto& entry) { return doors[entry.second].outward == directions[d]; });
      if (exit == last) fort.cells.push_back(cell);
      if (exit != last && std::ranges::count(used, exit->second) == 0) used.push_back(exit->second);
    }
    if (fort.cells.size() > largest_fort || used.size() > most_gaps) return std::nullopt;
  }
  // A door with the flood on both its sides closes nothing.
  std::erase_if(used, [&](std::size_t door) {
    return std::ranges::count(fort.cells, doors[door].first + doors[door].outward) > 0;
  });
  if (used.empty() || std::ranges::min(used) != seed) return std::nullopt;  // Each room once.
  for (const std::size_t door : used) fort.gaps.push_back(doors[door].gap());
  return fort;
}

}  // namespace

Box Gap::seat(Vec2 half) const {
  return {centre + outward * (half.y + 0.04 + (width > 0 ? 0.5 : half.x)), half, perpendicular(outward)};
}

std::vector<Cell> corner_cells(const Map& map) {
  std::vector<Cell> corners;
  for (Cell cell; cell.y < map.height(); ++cell.y) {
    for (cell.x = 0; cell.x < map.width(); ++cell.x) {
      const auto walled = [&](Cell step) { return !map.is_open(cell + step) || !map.is_open(cell - step); };
      if (map.is_open(cell) && walled({1, 0}) && walled({0, 1})) corners.push_back(cell);
    }
  }
  return corners;
}

std::vector<Fort> find_forts(const Map& map) {
  const std::vector<Door> doors = doors_of(map);
  std::multimap<std::size_t, std::size_t> doors_at;
  for (std::size_t i = 0; i < doors.size(); ++i) {
    for (int k = 0; k < doors[i].width; ++k)
      doors_at.emplace(map.index_of(doors[i].first + doors[i].along * k), i);
  }
  std::vector<Fort> forts;
  const terrain::Sight sight(map);
  for (std::size_t seed = 0; seed < doors.size(); ++seed) {
    auto room = room_behind(map, doors, doors_at, seed);
    if (!room) continue;
    room->hiding_place =
        centre_of(std::ranges::min(room->cells, {}, [&sight](Cell cell) { return sight.count(cell); }));
    forts.push_back(std::move(*room));
  }
  for (const Cell cell : corner_cells(map)) {
    const Cell out{map.is_open(cell + Cell{1, 0}) ? 1 : -1, map.is_open(cell + Cell{0, 1}) ? 1 : -1};
    bool roomy = true;  // Two solid walls, and a clear square between them.
    for (int i = 0; i < 16; ++i) roomy = roomy && map.is_open(cell + Cell{out.x * (i % 4), out.y * (i / 4)});
    for (int i = 0; i < 3; ++i)
      roomy = roomy && !map.is_open(cell + Cell{out.x * i, -out.y}) &&
              !map.is_open(cell + Cell{-out.x, out.y * i});
    const Gap gap{centre_of(cell) - centre_of(out) / 2, unit_or(centre_of(out))};
    if (roomy) forts.push_back({{gap}, {cell}, gap.inside()});
  }
  return forts;
}

}  // namespace sandpit::scenes::hide_and_seek
