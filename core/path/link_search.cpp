#include <numbers>

#include "sandpit/core/path/link_bound.hpp"
#include "sandpit/core/path/search.hpp"

namespace sandpit::path::detail {
namespace {

/// The chosen heuristic, lowered wherever a link could beat it. A heuristic of the user's own is left alone.
struct LinkEstimate {
  AnyEstimate walking;
  const LinkBound& bound;

  Cost operator()(Cell cell, int index) const {
    const Options& options = walking.query.plan.options;
    const Cost on_foot = walking(cell, index);
    if (options.estimator != nullptr || on_foot == 0) return on_foot;
    const double by_links = static_cast<double>(bound.from(cell)) * options.weight;
    return by_links < static_cast<double>(on_foot) ? static_cast<Cost>(by_links) : on_foot;
  }
};

struct StepsAndLinks {
  static constexpr int shift = bucket_shift;
  const SearchGrid& grid;
  unsigned allowed;
  PackedCell* parents;

  template <class Offer>
  void expand(Nodes /*nodes*/, Cell cell, int index, Cost g, Offer& offer) const {
    const auto reach = [&](Cell next, Cost cost, int direction) {
      const int next_index = grid.index_of(next);
      if (offer(next, next_index, g + cost, direction, cell)) parents[next_index] = PackedCell(cell);
    };
    for (unsigned moves = grid.moves(index) & allowed; moves != 0; moves &= moves - 1) {
      const int d = std::countr_zero(moves);
      reach(cell + directions[d], step_cost(d) * grid.terrain(index + grid.offset(d)), d);
    }
    for (const LinkGraph::Arc& arc : grid.links().leaving(cell)) reach(arc.to, arc.cost, 0);
  }

  /// `infinite_cost` if there is no such step.
  Cost cost_of_step(Cell from, Cell to) const {
    for (unsigned moves = grid.moves(grid.index_of(from)) & allowed; moves != 0; moves &= moves - 1) {
      const int d = std::countr_zero(moves);
      if (from + directions[d] == to) return step_cost(d) * grid.terrain(grid.index_of(to));
    }
    return infinite_cost;
  }

  /// The cheapest between them. Null if a step is as cheap.
  const LinkGraph::Arc* arc_between(Cell from, Cell to) const {
    const LinkGraph::Arc* cheapest = nullptr;
    Cost least = cost_of_step(from, to);
    for (const LinkGraph::Arc& arc : grid.links().leaving(from)) {
      if (arc.to != to || arc.cost >= least) continue;
      cheapest = &arc;
      least = arc.cost;
    }
    return cheapest;
  }
};

/// From the result's cells.
void add_cost_and_links(const StepsAndLinks& steps, Result& result) {
  const SearchGrid& grid = steps.grid;
  for (int i = 0; i + 1 < std::ssize(result.cells); ++i) {
    const Cell from = result.cells[i];
    const Cell to = result.cells[i + 1];
    if (const LinkGraph::Arc* arc = steps.arc_between(from, to)) {
      const MapLink& link = grid.map().links()[arc->link];
      result.links.push_back({i, link.taken_from(from)});
      result.cost += link.cost * grid.steps_a_cell();
    } else {
      const bool is_diagonal = from.x != to.x && from.y != to.y;
      result.cost += grid.terrain(grid.index_of(to)) * (is_diagonal ? std::numbers::sqrt2 : 1);
    }
  }
}

}  // namespace

void search_with_links(const Query& query, Result& result) {
  const SearchGrid& grid = query.grid;
  const bool diagonals = query.plan.options.diagonals;
  Workspace& memory = query.workspace;
  const Nodes nodes = query.nodes();
  const StepsAndLinks steps{grid, diagonals ? 0xFF : straight_moves, memory.parents()};
  const LinkBound bound(grid.links(), query.goal, diagonals);
  const LinkEstimate estimate{{query}, bound};
  NoLog no_log;
  result.expanded = query.log != nullptr ? best_first(query, nodes, steps, memory.heap, estimate, *query.log)
                                         : best_first(query, nodes, steps, memory.heap, estimate, no_log);
  if (query.is_paused()) return;
  memory.trail.assign(1, query.goal);
  while (memory.trail.back() != query.start)
    memory.trail.push_back(steps.parents[grid.index_of(memory.trail.back())].cell());
  result.cells.assign(memory.trail.rbegin(), memory.trail.rend());
  add_cost_and_links(steps, result);
}

}  // namespace sandpit::path::detail
