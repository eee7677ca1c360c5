#include "sandpit/core/path/link_graph.hpp"

#include <cmath>

namespace sandpit::path {
namespace {

int row_order_of(Cell cell) { return cell.y * Map::max_side + cell.x; }
int start_order_of(const LinkGraph::Arc& arc) { return row_order_of(arc.from); }
int end_order_of(const LinkGraph::Arc& arc) { return row_order_of(arc.to); }

}  // namespace

LinkGraph::LinkGraph(const std::vector<MapLink>& links, int steps_a_cell) {
  for (int index = 0; index < std::ssize(links); ++index) {
    const MapLink& link = links[index];
    const auto cost = static_cast<Cost>(std::llround(link.cost * steps_a_cell * straight_cost));
    by_start_.push_back({link.from, link.to, cost, index});
    if (link.both_ways) by_start_.push_back({link.to, link.from, cost, index});
  }
  by_end_ = by_start_;
  std::ranges::stable_sort(by_start_, {}, start_order_of);
  std::ranges::stable_sort(by_end_, {}, end_order_of);
}

std::span<const LinkGraph::Arc> LinkGraph::leaving(Cell cell) const {
  const auto [first, end] = std::ranges::equal_range(by_start_, row_order_of(cell), {}, start_order_of);
  return {first, end};
}

std::span<const LinkGraph::Arc> LinkGraph::arriving(Cell cell) const {
  const auto [first, end] = std::ranges::equal_range(by_end_, row_order_of(cell), {}, end_order_of);
  return {first, end};
}

}  // namespace sandpit::path
