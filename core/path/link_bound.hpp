#pragma once

#include "sandpit/core/path/link_graph.hpp"

namespace sandpit::path {

/// A lower bound on the cost from a cell to the goal by way of links, as if there were no walls. It keeps the
/// few entrances that are nearest to the goal by that measure, and one figure for all the others.
class LinkBound {
 public:
  /// It must not outlive `links`.
  LinkBound(const LinkGraph& links, Cell goal, bool diagonals);

  /// `infinite_cost` if no link can beat the walk.
  Cost from(Cell cell) const {
    Cost least = by_others_;
    for (const Entrance& entrance : nearest_)
      least = std::min(least, walk(cell, entrance.arc->from) + entrance.to_goal);
    return least;
  }

 private:
  static constexpr std::size_t most_entrances = 16;

  struct Entrance {
    const LinkGraph::Arc* arc;
    Cost to_goal;
  };

  Cost walk(Cell from, Cell to) const {
    const Cell offset = to - from;
    return diagonals_ ? octile_cost(offset) : (std::abs(offset.x) + std::abs(offset.y)) * straight_cost;
  }

  bool diagonals_;
  std::vector<Entrance> nearest_;
  Cost by_others_ = infinite_cost;
};

}  // namespace sandpit::path
