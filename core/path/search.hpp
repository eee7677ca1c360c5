#pragma once

#include <utility>

#include "sandpit/core/base/portable.hpp"
#include "sandpit/core/path/landmarks.hpp"
#include "sandpit/core/path/options.hpp"
#include "sandpit/core/path/search_grid.hpp"
#include "sandpit/core/path/search_log.hpp"
#include "sandpit/core/path/workspace.hpp"

/// The best-first loop that every algorithm shares. Internal: programs use Pathfinder.
namespace sandpit::path::detail {

/// Where a search stopped because it had used up its expansions, to go on from there.
struct Bookmark {
  std::int64_t allowed = std::numeric_limits<std::int64_t>::max();  ///< Further expansions.
  bool is_paused = false;
  Nodes nodes{nullptr, 0};
  Cost limit = infinite_cost;  ///< Once the goal is reached, an f at or above this cannot improve on it.
  Cost highest_g = 0;
  std::int64_t expanded = 0;
  /// The entry that would be popped next stays out of the list: on a grid that is about half of them.
  Cost held_f = 0;
  Cell held_cell;
  int held_index = 0;  ///< 0, a corner of the border, is none.
};

/// One search between two different open cells that reach each other.
struct Query {
  const SearchGrid& grid;
  Workspace& workspace;
  const Plan& plan;
  Cell start;
  Cell goal;
  const Landmarks* landmarks;    ///< May be null.
  SearchLog* log;                ///< May be null.
  Bookmark* bookmark = nullptr;  ///< Without one, it runs to its end.

  bool is_paused() const { return bookmark != nullptr && bookmark->is_paused; }
  Nodes nodes() const { return is_paused() ? bookmark->nodes : workspace.begin(grid.size()); }
};

/// Stands in for a SearchLog and compiles to nothing, so the watched search is the code of the fast one.
struct NoLog {
  static void opened(Cell /*cell*/, Cell /*parent*/, Cost /*g*/, Cost /*f*/) {}
  static void expanded(Cell /*cell*/) {}
};

struct OctileEstimate {
  Cell goal;
  Cost operator()(Cell cell, int /*index*/) const { return octile_cost(goal - cell); }
};

struct LandmarkEstimate {
  Cell goal;
  int goal_index;
  const Landmarks& landmarks;
  Cost operator()(Cell cell, int index) const {
    return std::max(octile_cost(goal - cell), landmarks.lower_bound(index, goal_index));
  }
};

/// Any heuristic and weight, at the price of a few branches.
struct AnyEstimate {
  const Query& query;

  SANDPIT_NOINLINE Cost operator()(Cell cell, int index) const {
    const double weight = query.plan.options.weight;
    if (weight == 0) return 0;
    Cost h = geometric(cell);
    if (query.landmarks != nullptr)
      h = std::max(h, query.landmarks->lower_bound(index, query.grid.index_of(query.goal)));
    return static_cast<std::int64_t>(static_cast<double>(static_cast<std::int64_t>(h)) * weight);
  }

  Cost geometric(Cell cell) const {
    constexpr double dearest = 1e7;  // Times the largest weight, it still fits a Cost.
    if (const Estimator* estimator = query.plan.options.estimator) {
      const double cells = (*estimator)(cell, query.goal);
      return cells > 0 ? static_cast<std::int64_t>(std::min(cells, dearest) * straight_cost) : 0;
    }
    const Cell offset = query.goal - cell;
    switch (query.plan.options.heuristic) {
      case Heuristic::octile: return octile_cost(offset);
      case Heuristic::manhattan: return (std::abs(offset.x) + std::abs(offset.y)) * straight_cost;
      case Heuristic::chebyshev: return std::max(std::abs(offset.x), std::abs(offset.y)) * straight_cost;
      case Heuristic::euclidean: return euclidean_cost(offset);
      case Heuristic::inconsistent: break;
    }
    return (cell.x + cell.y) % 2 == 1 ? euclidean_cost(offset) : 0;
  }
};

/// Expands cells until no cheaper way to the goal can be left, or the bookmark stops it. Returns how many in
/// all. `successors.expand(nodes, cell, index, g, offer)` calls `offer(cell, index, g, arrival, parent)` for
/// each successor, which returns whether that was an improvement.
template <class Successors, class List, class Estimate, class Log>
SANDPIT_FLATTEN std::int64_t best_first(const Query& query, Nodes nodes, Successors successors, List& list,
                                        Estimate estimate, Log& log) {
  const SearchGrid& grid = query.grid;
  const int start = grid.index_of(query.start);
  const int goal = grid.index_of(query.goal);
  const bool reopens = query.plan.reopens;
  const Bookmark before = query.bookmark != nullptr ? *query.bookmark : Bookmark();
  // Copied out, so that they can stay in registers.
  Cost limit = before.limit;
  Cost highest_g = before.highest_g;
  std::int64_t allowed = before.allowed;
  Cost held_f = before.held_f;
  Cell held_cell = before.held_cell;
  int held_index = before.held_index;

  const auto offer = [&](Cell cell, int index, Cost g, int arrival, Cell parent) {
    if (g >= nodes.g(index) || (!reopens && nodes.is_closed(index))) return false;
    nodes.open(index, g, arrival);
    highest_g = std::max(highest_g, g);
    const Cost f = g + estimate(cell, index);
    log.opened(cell, parent, g, f);
    // The frontier is too long for the near caches, so fetch now what expanding this cell will need.
    const int ahead = index + grid.offset(arrival);
    grid.prefetch(index);
    nodes.prefetch(ahead);
    if constexpr (std::is_same_v<Estimate, LandmarkEstimate>) estimate.landmarks.prefetch(ahead);
    if (index == goal) [[unlikely]] {
      // A link can cost anything, and so can beat this by any amount.
      limit = grid.links().empty() ? g - least_improvement(g) + 1 : g;
    } else if (list.would_pop_next(f)) {
      if (held_index != 0) list.push(held_f, PackedCell(held_cell));
      held_f = f;
      held_cell = cell;
      held_index = index;
    } else {
      list.push(f, PackedCell(cell));
    }
    return true;
  };

  if (!before.is_paused) {
    list.reset(estimate(query.start, start), Successors::shift);
    offer(query.start, start, 0, 0, query.start);
  }
  for (OpenEntry entry; allowed > 0;) {
    Cell cell = held_cell;
    int index = std::exchange(held_index, 0);
    entry.f = held_f;
    if (index == 0) {
      if (!list.pop(entry)) break;
      cell = entry.where.cell();
      index = grid.index_of(cell);
    }
    if (entry.f >= limit) [[unlikely]] {
      if (list.exhausted_below(limit)) break;
      continue;
    }
    if (nodes.is_closed(index)) continue;  // A cheaper entry for it came first.
    nodes.close(index);
    --allowed;
    log.expanded(cell);
    successors.expand(nodes, cell, index, nodes.g(index), offer);
  }
  const std::int64_t expanded = before.expanded + (before.allowed - allowed);
  if (allowed > 0) query.workspace.finish(highest_g);
  if (query.bookmark != nullptr)
    *query.bookmark = {0, allowed == 0, nodes, limit, highest_g, expanded, held_f, held_cell, held_index};
  return expanded;
}

/// Picks the open list, estimate and log for the query. Only the common cases get a loop of their own.
template <class Successors>
std::int64_t run_search(const Query& query, Nodes nodes, const Successors& successors) {
  const Options& options = query.plan.options;
  const auto with_list = [&](const auto& estimate, auto& log) {
    Workspace& memory = query.workspace;
    if (options.open_list == OpenList::heap)
      return best_first(query, nodes, successors, memory.heap, estimate, log);
    if (options.open_list == OpenList::buckets)
      return best_first(query, nodes, successors, memory.buckets, estimate, log);
    return best_first(query, nodes, successors, memory.sorted_buckets, estimate, log);
  };
  if (query.log != nullptr) return with_list(AnyEstimate{query}, *query.log);
  NoLog no_log;
  if (options.heuristic != Heuristic::octile || options.weight != 1 || options.estimator != nullptr)
    return with_list(AnyEstimate{query}, no_log);
  if (query.landmarks == nullptr) return with_list(OctileEstimate{query.goal}, no_log);
  return with_list(LandmarkEstimate{query.goal, query.grid.index_of(query.goal), *query.landmarks}, no_log);
}

class JumpTable;

// Each fills in the result's expansions, and unless it pauses, its cells and cost.
void search_steps(const Query& query, Result& result);
/// Without a table, it scans the grid's bits.
void search_jumps(const Query& query, const JumpTable* table, Result& result);
void search_any_angle(const Query& query, Result& result);
void search_with_links(const Query& query, Result& result);

}  // namespace sandpit::path::detail
