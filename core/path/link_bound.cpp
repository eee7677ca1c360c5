#include "sandpit/core/path/link_bound.hpp"

namespace sandpit::path {

LinkBound::LinkBound(const LinkGraph& links, Cell goal, bool diagonals) : diagonals_(diagonals) {
  // Dijkstra's algorithm, backward from the goal.
  std::vector<Entrance> open;
  for (const LinkGraph::Arc& arc : links.arcs()) open.push_back({&arc, arc.cost + walk(arc.to, goal)});
  const auto merit = [&](const Entrance& entrance) {
    const bool beats_walking = entrance.to_goal < walk(entrance.arc->from, goal);
    return beats_walking ? entrance.to_goal : infinite_cost;
  };
  while (!open.empty()) {
    const auto next = std::ranges::min_element(open, {}, merit);
    if (merit(*next) == infinite_cost) break;
    if (nearest_.size() == most_entrances) {
      by_others_ = next->to_goal;
      break;
    }
    const Entrance settled = nearest_.emplace_back(*next);
    open.erase(next);
    for (Entrance& other : open) {
      const Cost onward = walk(other.arc->to, settled.arc->from) + settled.to_goal;
      other.to_goal = std::min(other.to_goal, other.arc->cost + onward);
    }
  }
}

}  // namespace sandpit::path
