#include "sandpit/core/grid/shapes.hpp"

#include <algorithm>
#include <limits>

#include "sandpit/core/grid/line.hpp"

namespace sandpit {
namespace {

/// The brush's rows, relative to its cell. An even size leans to the bottom right.
std::vector<Run> brush_runs(int size) {
  const int low = -(size - 1) / 2;
  std::vector<Run> runs;
  for (int row = 0; row < size; ++row) {
    const int down = 2 * row - (size - 1);  // In half cells from the brush's middle.
    int inset = 0;
    const auto outside = [&] {
      const int across = size - 1 - 2 * inset;
      return across > 1 && across * across + down * down > size * size - size;
    };
    while (outside()) ++inset;
    runs.push_back({low + row, low + inset, low + size - 1 - inset});
  }
  return runs;
}

}  // namespace

std::vector<Run> stroke_runs(Cell from, Cell to, int size) {
  const std::vector<Run> brush = brush_runs(std::max(size, 1));
  const int top = std::min(from.y, to.y) + brush.front().y;
  std::vector<Run> runs;  // The swept shape is convex: one run a row.
  for (int y = top; y <= std::max(from.y, to.y) + brush.back().y; ++y) {
    runs.push_back({y, std::numeric_limits<int>::max(), std::numeric_limits<int>::min()});
  }
  Cell last = from;
  walk_line(from, to, [&](Cell cell) {
    // Of the two cells beside a corner one is enough to seal it.
    if (cell.x != last.x && cell.y != last.y) return true;
    last = cell;
    for (const Run& row : brush) {
      Run& run = runs[cell.y + row.y - top];
      run.first = std::min(run.first, cell.x + row.first);
      run.last = std::max(run.last, cell.x + row.last);
    }
    return true;
  });
  return runs;
}

std::vector<Run> rectangle_runs(Cell corner, Cell opposite, bool filled) {
  const auto [left, right] = std::minmax(corner.x, opposite.x);
  const auto [top, bottom] = std::minmax(corner.y, opposite.y);
  std::vector<Run> runs;
  for (int y = top; y <= bottom; ++y) {
    if (filled || y == top || y == bottom) {
      runs.push_back({y, left, right});
    } else {
      runs.insert(runs.end(), {{y, left, left}, {y, right, right}});
    }
  }
  return runs;
}

std::vector<Run> flood_runs(const Map& map, Cell seed) {
  std::vector<Run> runs;
  if (!map.contains(seed)) return runs;
  constexpr Terrain taken = 0xFF;
  const Terrain target = map.at(seed);
  std::vector<Terrain> cells = map.cells();
  const auto take_run_at = [&](Cell cell) {
    Terrain* row = &cells[map.index_of({0, cell.y})];
    if (row[cell.x] != target) return;
    Run run{cell.y, cell.x, cell.x};
    while (run.first > 0 && row[run.first - 1] == target) --run.first;
    while (run.last + 1 < map.width() && row[run.last + 1] == target) ++run.last;
    std::fill(row + run.first, row + run.last + 1, taken);
    runs.push_back(run);
  };
  take_run_at(seed);
  for (std::size_t next = 0; next < runs.size();) {
    const Run run = runs[next++];
    for (const int y : {run.y - 1, run.y + 1}) {
      if (y < 0 || y >= map.height()) continue;
      for (int x = run.first; x <= run.last; ++x) take_run_at({x, y});
    }
  }
  return runs;
}

}  // namespace sandpit
