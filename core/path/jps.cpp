#include <numbers>

#include "sandpit/core/base/portable.hpp"
#include "sandpit/core/path/jump_table.hpp"
#include "sandpit/core/path/search.hpp"

namespace sandpit::path::detail {
namespace {

/// Finds straight jumps in the grid's bits, a window of cells at a time, and takes diagonals step by step.
struct BitScanner {
  const SearchGrid& grid;

  template <int Direction>
  Jump jump(Cell cell, int index) const {
    if constexpr (Direction % 2 == 1) {
      const bool open = (grid.moves(index) >> Direction & 1) != 0;
      return {open ? 1 : 0, open};
    } else if constexpr (Direction % 4 == 0) {
      return scan < Direction == 0 > (grid.rows(), cell.y, cell.x);
    } else {
      return scan < Direction == 2 > (grid.columns(), cell.x, cell.y);
    }
  }

  template <bool Forward>
  SANDPIT_ALWAYS_INLINE static Jump scan(const BitLines& lines, int line, int place) {
    constexpr int window = BitLines::window;
    const auto ahead = [](std::uint64_t bits) { return Forward ? bits >> 1 : bits << 1; };
    const auto first_set = [](std::uint64_t bits) {
      return Forward ? std::countr_zero(bits | std::uint64_t{1} << window)
                     : std::countl_zero(bits | 1U << (63 - window));
    };
    for (int steps = 0;; steps += window) {
      const auto read = [&](int which) {
        return Forward ? lines.from(which, place + steps) : lines.up_to(which, place - steps);
      };
      const std::uint64_t left = read(line - 1);
      const std::uint64_t right = read(line + 1);
      const std::uint64_t open = ahead(read(line));
      const int to_stop = first_set(~open | (ahead(left) & ~left) | (ahead(right) & ~right));
      if (to_stop == window) [[unlikely]]
        continue;
      const bool turns = (Forward ? open >> to_stop & 1 : open << to_stop >> 63) != 0;
      return {steps + to_stop + static_cast<int>(turns), turns};
    }
  }
};

struct TableScanner {
  const JumpTable& table;

  template <int Direction>
  Jump jump(Cell /*cell*/, int index) const {
    return table.at(index, Direction);
  }
};

/// Jump point search. Cells on a diagonal never enter the open list: the straight jumps from them are
/// offered at once, so a parent reaches its child by a diagonal stretch and then a straight one.
template <class Scanner>
struct Jumps {
  static constexpr int shift = bucket_shift + 1;
  const SearchGrid& grid;
  Scanner scanner;
  PackedCell* parents;
  Cell goal;

  template <class Offer>
  void expand(Nodes nodes, Cell cell, int index, Cost g, Offer& offer) const {
    const auto reach = [&](Cell next, int next_index, Cost next_g, int arrival) {
      if (offer(next, next_index, next_g, arrival, cell)) parents[next_index] = PackedCell(cell);
    };
    unsigned moves =
        g == 0 ? grid.moves(index) : canonical_move_table[nodes.arrival(index)][grid.moves(index)];
    for (; moves != 0; moves &= moves - 1) {
      switch (std::countr_zero(moves)) {
        case 0: straight<0>(cell, index, g, reach); break;
        case 1: diagonal<1>(cell, index, g, reach); break;
        case 2: straight<2>(cell, index, g, reach); break;
        case 3: diagonal<3>(cell, index, g, reach); break;
        case 4: straight<4>(cell, index, g, reach); break;
        case 5: diagonal<5>(cell, index, g, reach); break;
        case 6: straight<6>(cell, index, g, reach); break;
        default: diagonal<7>(cell, index, g, reach); break;
      }
    }
  }

  template <int Direction, class Reach>
  SANDPIT_ALWAYS_INLINE void straight(Cell cell, int index, Cost g, Reach& reach) const {
    constexpr Cell step = directions[Direction];
    Jump jump = scanner.template jump<Direction>(cell, index);
    if (step.x != 0 ? cell.y == goal.y : cell.x == goal.x) [[unlikely]] {
      const int to_goal = (goal.x - cell.x) * step.x + (goal.y - cell.y) * step.y;
      if (to_goal >= 0 && to_goal <= jump.steps) jump = {to_goal, true};
    }
    if (!jump.turns) return;
    reach(cell + step * jump.steps, index + grid.offset(Direction) * jump.steps,
          g + jump.steps * straight_cost, Direction);
  }

  template <int Direction, class Reach>
  SANDPIT_ALWAYS_INLINE void diagonal(Cell cell, int index, Cost g, Reach& reach) const {
    constexpr Cell step = directions[Direction];
    // The diagonal must also stop where it meets the goal's row or column.
    int to_goal_line = std::min((goal.x - cell.x) * step.x, (goal.y - cell.y) * step.y);
    for (;;) {
      Jump jump = scanner.template jump<Direction>(cell, index);
      if (static_cast<unsigned>(to_goal_line - 1) < static_cast<unsigned>(jump.steps))
        jump = {to_goal_line, true};
      if (!jump.turns) return;
      cell = cell + step * jump.steps;
      index += grid.offset(Direction) * jump.steps;
      g += jump.steps * diagonal_cost;
      to_goal_line -= jump.steps;
      straight<Direction - 1>(cell, index, g, reach);
      straight<(Direction + 1) % 8>(cell, index, g, reach);
    }
  }
};

/// Fills in the cells between the jump points.
void trace(const Query& query, const PackedCell* parents, Result& result) {
  std::vector<Cell>& points = query.workspace.trail;
  points.assign(1, query.goal);
  std::int64_t steps = 0;
  std::int64_t diagonals = 0;
  while (points.back() != query.start) {
    const Cell parent = parents[query.grid.index_of(points.back())].cell();
    const Cell offset = points.back() - parent;
    steps += std::max(std::abs(offset.x), std::abs(offset.y));
    diagonals += std::min(std::abs(offset.x), std::abs(offset.y));
    points.push_back(parent);
  }
  result.cost = static_cast<double>(steps - diagonals) + static_cast<double>(diagonals) * std::numbers::sqrt2;
  result.cells.resize(steps + 1);
  Cell* out = result.cells.data();
  *out++ = query.start;
  for (std::size_t i = points.size() - 1; i > 0; --i) {
    const Cell from = points[i];
    const Cell offset = points[i - 1] - from;
    const int count = std::max(std::abs(offset.x), std::abs(offset.y));
    for (int k = 1; k <= count; ++k)
      *out++ = from + Cell{std::clamp(offset.x, -k, k), std::clamp(offset.y, -k, k)};
  }
}

}  // namespace

void search_jumps(const Query& query, const JumpTable* table, Result& result) {
  const SearchGrid& grid = query.grid;
  const Nodes nodes = query.nodes();
  PackedCell* parents = query.workspace.parents();
  result.expanded = table != nullptr
                        ? run_search(query, nodes, Jumps<TableScanner>{grid, {*table}, parents, query.goal})
                        : run_search(query, nodes, Jumps<BitScanner>{grid, {grid}, parents, query.goal});
  if (!query.is_paused()) trace(query, parents, result);
}

}  // namespace sandpit::path::detail
