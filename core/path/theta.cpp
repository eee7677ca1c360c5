#include "sandpit/core/grid/line.hpp"
#include "sandpit/core/path/search.hpp"

namespace sandpit::path::detail {
namespace {

/// Theta*: a neighbour that the cell's own parent can see is joined straight to that parent.
struct AnyAngleSteps {
  static constexpr int shift = bucket_shift;
  const SearchGrid& grid;
  PackedCell* parents;

  template <class Offer>
  void expand(Nodes nodes, Cell cell, int index, Cost g, Offer& offer) const {
    const Cell parent = parents[index].cell();
    const Cost parent_g = nodes.g(grid.index_of(parent));
    for (unsigned moves = grid.moves(index); moves != 0; moves &= moves - 1) {
      const int d = std::countr_zero(moves);
      const Cell next = cell + directions[d];
      const int next_index = index + grid.offset(d);
      if (nodes.is_closed(next_index)) continue;
      // The shortcut is the cheaper way, so sight is only worth testing if that would improve the cell.
      const Cost shortcut = parent_g + euclidean_cost(next - parent);
      if (shortcut >= nodes.g(next_index)) continue;
      const bool seen = line_of_sight(grid, next, parent);
      const Cell from = seen ? parent : cell;
      if (offer(next, next_index, seen ? shortcut : g + step_cost(d), d, from))
        parents[next_index] = PackedCell(from);
    }
  }
};

}  // namespace

void search_any_angle(const Query& query, Result& result) {
  const SearchGrid& grid = query.grid;
  Workspace& memory = query.workspace;
  const Nodes nodes = query.nodes();
  const AnyAngleSteps steps{grid, memory.parents()};
  steps.parents[grid.index_of(query.start)] = PackedCell(query.start);
  NoLog no_log;
  result.expanded = query.log != nullptr
                        ? best_first(query, nodes, steps, memory.heap, AnyEstimate{query}, *query.log)
                        : best_first(query, nodes, steps, memory.heap, AnyEstimate{query}, no_log);
  if (query.is_paused()) return;
  memory.trail.assign(1, query.goal);
  while (memory.trail.back() != query.start) {
    const Cell parent = steps.parents[grid.index_of(memory.trail.back())].cell();
    result.cost += length(centre_of(memory.trail.back() - parent));
    memory.trail.push_back(parent);
  }
  result.cells.assign(memory.trail.rbegin(), memory.trail.rend());
}

}  // namespace sandpit::path::detail
