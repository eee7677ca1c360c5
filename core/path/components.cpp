#include "sandpit/core/path/components.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace sandpit::path {

Components::Components(const SearchGrid& grid) : row_starts_{0} {
  for (int y = 0; y < grid.height(); ++y) {
    add_row(grid.rows(), y, grid.width());
    if (y > 0) join_with_row_above(y);
  }
  // A label always points to an earlier run, so one pass flattens the forest.
  for (OpenRun& run : runs_) run.label = runs_[run.label].label;
  runs_.shrink_to_fit();
  std::set<Join> joins;
  for (const LinkGraph::Arc& arc : grid.links().arcs()) joins.emplace(label(arc.from), label(arc.to));
  joins_.assign(joins.begin(), joins.end());
}

std::set<int> Components::reached_from(int start) const {
  std::set<int> reached{start};
  for (std::vector<int> open{start}; !open.empty();) {
    const int here = open.back();
    open.pop_back();
    const auto [first, end] = std::ranges::equal_range(joins_, here, {}, &Join::first);
    for (const Join& join : std::span(first, end)) {
      if (reached.insert(join.second).second) open.push_back(join.second);
    }
  }
  return reached;
}

bool Components::reaches(Cell from, Cell to) const {
  return label(from) == label(to) || (!joins_.empty() && reached_from(label(from)).contains(label(to)));
}

void Components::add_row(const BitLines& rows, int y, int width) {
  const auto skip = [&](int x, bool open) {
    for (; x < width; x += BitLines::window) {
      const int same = std::countr_one(open ? rows.from(y, x) : ~rows.from(y, x));
      if (same < BitLines::window) return x + same;
    }
    return width;
  };
  for (int x = skip(0, false); x < width;) {
    const int end = skip(x, true);
    runs_.push_back(
        {static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(end - 1), static_cast<int>(runs_.size())});
    x = skip(end, false);
  }
  row_starts_.push_back(static_cast<int>(runs_.size()));
}

int Components::root_of(int run) {
  while (runs_[run].label != run) run = runs_[run].label = runs_[runs_[run].label].label;
  return run;
}

void Components::join_with_row_above(int y) {
  int above = row_starts_[y - 1];
  int here = row_starts_[y];
  while (above < row_starts_[y] && here < row_starts_[y + 1]) {
    if (runs_[above].first <= runs_[here].last && runs_[here].first <= runs_[above].last) {
      const int a = root_of(above);
      const int b = root_of(here);
      runs_[std::max(a, b)].label = std::min(a, b);
    }
    ++(runs_[above].last < runs_[here].last ? above : here);
  }
}

int Components::label(Cell cell) const {
  return std::partition_point(runs_.begin() + row_starts_[cell.y], runs_.begin() + row_starts_[cell.y + 1],
                              [cell](const OpenRun& run) { return run.last < cell.x; })
      ->label;
}

Cell Components::closest_reachable(Cell from, Cell target) const {
  return all_closest_reachable(from, target).front();
}

std::vector<Cell> Components::all_closest_reachable(Cell from, Cell target) const {
  const std::set<int> wanted = reached_from(label(from));
  std::vector<Cell> best;
  std::int64_t best_distance = std::numeric_limits<std::int64_t>::max();
  for (int y = 0; y + 1 < std::ssize(row_starts_); ++y) {
    for (int i = row_starts_[y]; i < row_starts_[y + 1]; ++i) {
      const Cell cell{std::clamp<int>(target.x, runs_[i].first, runs_[i].last), y};
      if (squared_distance(cell, target) > best_distance || !wanted.contains(runs_[i].label)) continue;
      if (squared_distance(cell, target) < best_distance) best.clear();
      best.push_back(cell);
      best_distance = squared_distance(cell, target);
    }
  }
  return best;
}

Cell Components::in_largest() const {
  std::vector<int> sizes(runs_.size());
  for (const OpenRun& run : runs_) sizes[run.label] += run.last - run.first + 1;
  const auto root = std::ranges::max_element(sizes) - sizes.begin();
  const auto row = std::ranges::upper_bound(row_starts_, root) - row_starts_.begin() - 1;
  return {runs_[root].first, static_cast<int>(row)};
}

}  // namespace sandpit::path
