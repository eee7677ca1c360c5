#include "sandpit/core/io/detail/thin_walls.hpp"

namespace sandpit::io::detail {
namespace {

// A cell's marks. The arrays are by axis, for the step to the next cell on that axis.
constexpr std::array<std::uint8_t, 2> step_is_barred{1, 2};
constexpr std::array<std::uint8_t, 2> bar_is_in_next{4, 8};
constexpr std::uint8_t is_cluttered = 16;
constexpr std::array<Cell, 2> step_along{{{1, 0}, {0, 1}}};

/// Every line is moved by this, in cells, so that none runs exactly through a centre or along a border.
constexpr Vec2 nudge{1e-5, 0.618e-5};

}  // namespace

std::uint8_t& ThinWalls::marks_of(Cell cell) {
  marks_.resize(static_cast<std::size_t>(size_.x) * size_.y);
  return marks_[index_of(cell)];
}

bool ThinWalls::has(Cell cell, std::uint8_t mark) const {
  return contains(cell) && (marks_[index_of(cell)] & mark) != 0;
}

int ThinWalls::add_line(Vec2 from, Vec2 to) {
  const Vec2 to_centres = nudge - Vec2{0.5, 0.5};
  return bar_steps(from + to_centres, to + to_centres, 0) + bar_steps(from + to_centres, to + to_centres, 1);
}

int ThinWalls::bar_steps(Vec2 from, Vec2 to, int axis) {
  // From here on, steps go along x, and the centre of cell X,Y is at X,Y.
  const auto turned = [axis](auto pair) { return axis == 0 ? pair : decltype(pair){pair.y, pair.x}; };
  const Vec2 a = turned(from);
  const Vec2 b = turned(to);
  const Cell size = turned(size_);
  const auto first_row_from = [&size](double y) {
    return static_cast<int>(std::clamp<double>(std::ceil(y), 0, size.y));
  };
  const int first_row = first_row_from(std::min(a.y, b.y));
  const int end_row = first_row_from(std::max(a.y, b.y));
  for (int y = first_row; y < end_row; ++y) {
    const double x = a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
    if (x <= 0 || x >= size.x - 1) continue;
    std::uint8_t& marks = marks_of(turned(Cell{static_cast<int>(x), y}));
    marks |= step_is_barred[axis];
    if (x - std::floor(x) >= 0.5) marks |= bar_is_in_next[axis];
  }
  return end_row - first_row + 1;
}

void ThinWalls::add_clutter(Cell cell) {
  if (contains(cell)) marks_of(cell) |= is_cluttered;
}

bool ThinWalls::is_barred(Cell from, Cell to) const {
  return has({std::min(from.x, to.x), std::min(from.y, to.y)}, step_is_barred[from.x == to.x ? 1 : 0]);
}

ThinWalls::Ways ThinWalls::ways_from(Cell cell, const std::vector<Terrain>& cells) const {
  // What lies beyond the rim counts as floor: a strip between the rim and a level's fence is no corridor.
  const auto is_floor = [&](Cell one) { return !contains(one) || cells[index_of(one)] != wall; };
  const auto can_step = [&](Cell from, Cell to) {
    return is_floor(from) && is_floor(to) && !is_barred(from, to);
  };
  int ways = 0;
  int ways_round = 0;  // From one way to the next, past the corner between them.
  for (int straight = 0; straight < 8; straight += 2) {
    const Cell side = cell + directions[straight];
    const Cell corner = cell + directions[straight + 1];
    const Cell next_side = cell + directions[(straight + 2) % 8];
    if (!can_step(cell, side)) continue;
    ++ways;
    if (can_step(side, corner) && can_step(corner, next_side) && can_step(next_side, cell)) ++ways_round;
  }
  return {ways, ways - ways_round};
}

std::vector<ThinWalls::Bar> ThinWalls::bars_among(const std::vector<Terrain>& cells) const {
  std::vector<Bar> bars;
  for (int y = 0; y < size_.y; ++y) {
    for (int x = 0; x < size_.x; ++x) {
      for (const int axis : {0, 1}) {
        Cell nearer{x, y};
        Cell farther = nearer + step_along[axis];
        if (!has(nearer, step_is_barred[axis])) continue;
        if (cells[index_of(nearer)] == wall || cells[index_of(farther)] == wall) continue;
        if (has(nearer, bar_is_in_next[axis])) std::swap(nearer, farther);
        bars.push_back(
            {nearer, farther, ways_from(nearer, cells).count == 1, ways_from(farther, cells).count == 1});
      }
    }
  }
  return bars;
}

bool ThinWalls::wall_each(std::vector<Bar>& bars, std::vector<Terrain>& cells) const {
  bool keeps_passages = true;
  for (Bar& bar : bars) {
    if (cells[index_of(bar.nearer)] == wall || cells[index_of(bar.farther)] == wall) continue;
    const bool nearer_is_passage = ways_from(bar.nearer, cells).groups > 1;
    const bool farther_is_passage = ways_from(bar.farther, cells).groups > 1;
    if (nearer_is_passage && farther_is_passage) {
      keeps_passages = false;
      ++bar.urgency;
    }
    // Walling a dead end would let the next step wall the cell before it, and so eat up the corridor.
    const bool spares_nearer =
        !farther_is_passage && (nearer_is_passage || (bar.nearer_is_dead_end && !bar.farther_is_dead_end));
    cells[index_of(spares_nearer ? bar.farther : bar.nearer)] = wall;
  }
  return keeps_passages;
}

void ThinWalls::build_into(std::vector<Terrain>& cells) const {
  constexpr int most_attempts = 8;
  if (marks_.empty()) return;
  for (int y = 0; y < size_.y; ++y) {
    for (int x = 0; x < size_.x; ++x) {
      if (!has({x, y}, is_cluttered)) continue;
      const Ways ways = ways_from({x, y}, cells);
      if (ways.count != 1 && ways.groups <= 1) cells[index_of({x, y})] = wall;
    }
  }
  std::vector<Bar> bars = bars_among(cells);
  const std::vector<Terrain> before = cells;
  // A bar that was left with no good choice goes first in the next attempt, so that the others make way.
  for (int attempt = 1; !wall_each(bars, cells) && attempt < most_attempts; ++attempt) {
    std::ranges::stable_sort(bars, std::greater(), &Bar::urgency);
    cells = before;
  }
}

}  // namespace sandpit::io::detail
