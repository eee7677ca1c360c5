#include "sandpit/core/terrain/tactics.hpp"

#include <algorithm>

namespace sandpit::terrain {
namespace {

template <class Visit>
void for_each_open(const Map& map, Visit visit) {
  for (Cell cell; cell.y < map.height(); ++cell.y) {
    for (cell.x = 0; cell.x < map.width(); ++cell.x) {
      if (map.is_open(cell)) visit(cell);
    }
  }
}

/// Calls `visit(first cell, count)` for each longest stretch along `step` over which `key` stays the same and
/// is not 0.
template <class Key, class Visit>
void for_each_stretch(const Map& map, Cell step, Key key, Visit visit) {
  for_each_open(map, [&](Cell cell) {
    if (key(cell) == 0 || key(cell - step) == key(cell)) return;
    int count = 1;
    while (key(cell + step * count) == key(cell)) ++count;
    visit(cell, count);
  });
}

void mark_passages(const Map& map, Cell across, int widest, Layer& marks) {
  Layer widths(map);
  for_each_stretch(
      map, across, [&map](Cell cell) { return static_cast<int>(map.is_open(cell)); },
      [&](Cell first, int count) {
        for (int i = 0; i < count; ++i) widths[first + across * i] = static_cast<float>(count);
      });
  const Cell along{across.y, across.x};
  for_each_stretch(
      map, along, [&widths](Cell cell) { return widths.at(cell); },
      [&](Cell first, int count) {
        const float width = widths.at(first);
        const auto opens_out = [&](Cell cell, Cell step) {
          while (widths.at(cell) == width + 1) cell = cell + step;
          return widths.at(cell) >= width + 2;
        };
        if (width > static_cast<float>(widest) || !opens_out(first - along, along * -1) ||
            !opens_out(first + along * count, along))
          return;
        for (int i = 0; i < count; ++i)
          marks[first + along * i] = std::max(marks.at(first + along * i), 1 / width);
      });
}

}  // namespace

Layer cover(const Sight& sight, Cell threat) {
  const Map& map = sight.map();
  Layer layer = layer_of(map, sight.cells(threat));
  for_each_open(map, [&](Cell cell) {
    const auto shields = [&](Cell step) {
      return map.contains(cell + step) && !map.is_open(cell + step) &&
             squared_distance(cell + step, threat) < squared_distance(cell, threat);
    };
    layer[cell] = layer[cell] > 0 ? 0 : std::ranges::any_of(directions, shields) ? 1 : 0.5F;
  });
  return layer;
}

Layer chokepoints(const Map& map, int widest) {
  Layer marks(map);
  mark_passages(map, {1, 0}, widest, marks);
  mark_passages(map, {0, 1}, widest, marks);
  return marks;
}

Layer mix(const Map& map, std::span<const Ingredient> ingredients) {
  Layer sum(map);
  for (const auto& [layer, weight] : ingredients) {
    const float peak = weight == 0 ? 0 : layer->peak();
    if (peak == 0) continue;
    const double factor = weight / peak;
    for (std::size_t i = 0; i < sum.values.size(); ++i)
      sum.values[i] += static_cast<float>(layer->values[i] * factor);
  }
  return sum;
}

std::optional<Cell> best_cell(const Map& map, const Layer& layer) {
  std::optional<Cell> best;
  for_each_open(map, [&](Cell cell) {
    if (!best || layer.at(cell) > layer.at(*best)) best = cell;
  });
  return best;
}

Map as_costs(const Map& map, const Layer& liking) {
  float low = std::numeric_limits<float>::max();
  float high = -low;
  for_each_open(map, [&](Cell cell) {
    low = std::min(low, liking.at(cell));
    high = std::max(high, liking.at(cell));
  });
  if (!(high > low)) return map;
  std::vector<Terrain> cells = map.cells();
  for_each_open(map, [&](Cell cell) {
    const auto cost = static_cast<Terrain>(
        1 + std::lround((dearest_terrain - 1) * (high - liking.at(cell)) / (high - low)));
    cells[map.index_of(cell)] = std::max(map.at(cell), cost);
  });
  return {map.width(), map.height(), cells};
}

}  // namespace sandpit::terrain
