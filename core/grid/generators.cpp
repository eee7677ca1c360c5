#include "sandpit/core/grid/generators.hpp"

#include <algorithm>

#include "sandpit/core/math/random.hpp"

namespace sandpit {
namespace {

/// A flat grid to carve in; a Map would copy a chunk for every cell.
struct Draft {
  int width;
  int height;
  std::vector<Terrain> cells;

  Draft(const GeneratorSettings& settings, Terrain terrain)
      : width(settings.width),
        height(settings.height),
        cells(static_cast<std::size_t>(width) * height, terrain) {}
  Terrain& at(int x, int y) { return cells[static_cast<std::size_t>(y) * width + x]; }
  void fill(CellBox box, Terrain terrain) {
    for (int y = box.min.y; y < std::min(box.end.y, height); ++y) {
      for (int x = box.min.x; x < std::min(box.end.x, width); ++x) at(x, y) = terrain;
    }
  }
  Map finish() const { return {width, height, cells}; }
};

Cell transposed(Cell cell) { return {cell.y, cell.x}; }

/// Splits `room` by a wall with doors. Doors are cut after both halves are built, at places where no later
/// wall meets this one, so that every room stays connected.
void divide(Draft& draft, CellBox room, const GeneratorSettings& settings, Random& random) {
  const bool upright = room.width() > room.height();
  const auto turned = [upright](Cell cell) { return upright ? cell : transposed(cell); };
  const Cell min = turned(room.min);
  const Cell end = turned(room.end);
  const int smallest = std::max(settings.room_size, 1);
  if (end.x - min.x < 2 * smallest + 1) return;
  const int margin = std::max(smallest, (end.x - min.x) / 4);
  const int x = random.between(min.x + margin, end.x - margin - 1);
  draft.fill({turned({x, min.y}), turned({x + 1, end.y})}, wall);
  divide(draft, {room.min, turned({x, end.y})}, settings, random);
  divide(draft, {turned({x + 1, min.y}), room.end}, settings, random);

  const auto at = [&](int across, int along) -> Terrain& {
    const Cell cell = turned({across, along});
    return draft.at(cell.x, cell.y);
  };
  std::vector<std::pair<int, int>> stretches;  // First row and length, with floor on both sides.
  for (int y = min.y; y < end.y; ++y) {
    if (at(x - 1, y) == wall || at(x + 1, y) == wall) continue;
    if (stretches.empty() || stretches.back().first + stretches.back().second != y)
      stretches.emplace_back(y, 0);
    ++stretches.back().second;
  }
  random.shuffle(stretches);
  std::ranges::stable_partition(stretches,
                                [&](auto stretch) { return stretch.second >= settings.corridor_width; });
  for (std::size_t i = 0; i < stretches.size(); ++i) {
    const auto [first, length] = stretches[i];
    if (i > 0 && (length < settings.corridor_width || !random.chance(0.5))) continue;
    const int door = std::clamp(settings.corridor_width, 1, length);
    const int start = first + random.between(0, length - door);
    for (int y = start; y < start + door; ++y) at(x, y) = ground;
  }
}

Map rooms(const GeneratorSettings& settings, Random& random) {
  Draft draft(settings, wall);
  const int border = std::min(draft.width, draft.height) > 2 ? 1 : 0;
  const CellBox inside{{border, border}, {draft.width - border, draft.height - border}};
  draft.fill(inside, ground);
  divide(draft, inside, settings, random);
  return draft.finish();
}

Map maze(const GeneratorSettings& settings, Random& random) {
  const int corridor = std::max(settings.corridor_width, 1);
  const int pitch = corridor + 1;
  const Cell count{(settings.width - 1) / pitch, (settings.height - 1) / pitch};
  if (count.x == 0 || count.y == 0) return {settings.width, settings.height};
  Draft draft(settings, wall);
  const auto corner = [pitch](Cell junction) { return junction * pitch + Cell{1, 1}; };
  const auto carve = [&](Cell a, Cell b) {
    draft.fill({corner({std::min(a.x, b.x), std::min(a.y, b.y)}),
                corner({std::max(a.x, b.x), std::max(a.y, b.y)}) + Cell{corridor, corridor}},
               ground);
  };
  std::vector<Cell> trail{{random.below(count.x), random.below(count.y)}};
  carve(trail[0], trail[0]);
  while (!trail.empty()) {
    std::array<Cell, 4> choices;
    int found = 0;
    for (int d = 0; d < 8; d += 2) {
      const Cell next = trail.back() + directions[d];
      const bool inside = next.x >= 0 && next.y >= 0 && next.x < count.x && next.y < count.y;
      if (inside && draft.at(corner(next).x, corner(next).y) == wall) choices[found++] = next;
    }
    if (found == 0) {
      trail.pop_back();
      continue;
    }
    const Cell next = choices[random.below(found)];
    carve(trail.back(), next);
    trail.push_back(next);
  }
  return draft.finish();
}

Draft noise(const GeneratorSettings& settings, double density, Random& random) {
  Draft draft(settings, ground);
  for (Terrain& cell : draft.cells) cell = random.chance(density) ? wall : ground;
  return draft;
}

/// Turns every open region but the largest into rock.
void keep_largest_region(Draft& draft) {
  constexpr Terrain counted = 2;
  std::vector<Cell> pending;
  const auto recolour = [&](Cell seed, Terrain from, Terrain to) {
    std::size_t size = 0;
    for (pending = {seed}; !pending.empty();) {
      const Cell cell = pending.back();
      pending.pop_back();
      if (cell.x < 0 || cell.y < 0 || cell.x >= draft.width || cell.y >= draft.height) continue;
      if (draft.at(cell.x, cell.y) != from) continue;
      draft.at(cell.x, cell.y) = to;
      ++size;
      for (int d = 0; d < 8; d += 2) pending.push_back(cell + directions[d]);
    }
    return size;
  };
  Cell largest;
  std::size_t largest_size = 0;
  for (int y = 0; y < draft.height; ++y) {
    for (int x = 0; x < draft.width; ++x) {
      const std::size_t size = draft.at(x, y) == ground ? recolour({x, y}, ground, counted) : 0;
      if (size <= largest_size) continue;
      largest_size = size;
      largest = {x, y};
    }
  }
  recolour(largest, counted, ground);
  std::ranges::replace(draft.cells, counted, wall);
}

Map caves(const GeneratorSettings& settings, Random& random) {
  // Majority smoothing gives caves only for noise of about 40 to 52% rock.
  Draft draft = noise(settings, 0.4 + 0.2 * std::min(settings.density, 0.6), random);
  for (int round = 0; round < 4; ++round) {
    Draft next(settings, wall);
    for (int y = 1; y + 1 < draft.height; ++y) {
      for (int x = 1; x + 1 < draft.width; ++x) {
        int open = draft.at(x, y);
        for (const Cell step : directions) open += draft.at(x + step.x, y + step.y);
        next.at(x, y) = open >= 5 ? ground : wall;
      }
    }
    draft = std::move(next);
  }
  keep_largest_region(draft);
  return draft.finish();
}

}  // namespace

Map generate_map(const GeneratorSettings& settings) {
  Map::check_size(settings.width, settings.height);
  Random random(settings.seed);
  switch (settings.kind) {
    case Generator::rooms: return rooms(settings, random);
    case Generator::maze: return maze(settings, random);
    case Generator::caves: return caves(settings, random);
    case Generator::scatter: break;
  }
  return noise(settings, settings.density, random).finish();
}

}  // namespace sandpit
