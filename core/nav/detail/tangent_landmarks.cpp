#include "sandpit/core/nav/detail/tangent_landmarks.hpp"

#include <algorithm>

#include "sandpit/core/math/elementary.hpp"
#include "sandpit/core/nav/detail/open_list.hpp"

namespace sandpit::nav::detail {
namespace {

constexpr double widest_with_arcs = 0.45;
constexpr float endless = std::numeric_limits<float>::infinity();

}  // namespace

TangentLandmarks::TangentLandmarks(TangentGraph& graph)
    : arc_radius_(graph.radius() <= widest_with_arcs ? graph.radius() : 0) {
  graph.fill();
  facts_.resize(graph.node_count());
  rows_.resize(graph.node_count());
  for (Node node = 0; node < graph.node_count(); ++node) note_last_edge(graph, node);
  // Each part has landmarks of its own, and one search serves them all. The next is the node that is farthest
  // from those so far, and the first the farthest from any one.
  std::vector<Node> sources(find_parts(graph));
  for (Node node = graph.node_count(); node-- > 0;) sources[facts_[node].part] = node;
  std::vector<double> to_nearest = distances_from(graph, sources);
  double longest = 0;
  for (int landmark = 0; landmark < count; ++landmark) {
    for (Node node = 0; node < graph.node_count(); ++node) {
      Node& source = sources[facts_[node].part];
      if (to_nearest[node] > to_nearest[source] && std::isfinite(to_nearest[node])) source = node;
    }
    const std::vector<double> distances = distances_from(graph, sources);
    for (Node node = 0; node < graph.node_count(); ++node) {
      rows_[node][landmark] = static_cast<float>(distances[node]);
      to_nearest[node] = landmark == 0 ? distances[node] : std::min(to_nearest[node], distances[node]);
      if (std::isfinite(distances[node])) longest = std::max(longest, distances[node]);
    }
  }
  constexpr double roundings = 8;
  slack_ = roundings * std::numeric_limits<float>::epsilon() * (longest + Map::max_side / roundings);
}

void TangentLandmarks::note_last_edge(TangentGraph& graph, Node node) {
  constexpr double tolerance = 1e-6;
  if (!graph.exists(node) || graph.edges_of(node).empty()) return;
  const double angle = graph.edges_of(node).front().leaves + tolerance;
  const Vec2 heading = math::direction(angle);
  Facts& facts = facts_[node];
  facts.last_leaves = static_cast<float>(angle);
  facts.last_slope = static_cast<float>(heading.y / heading.x);
  facts.last_offset = static_cast<float>(std::numbers::sqrt2 * graph.radius() / heading.x + tolerance);
}

std::uint32_t TangentLandmarks::find_parts(TangentGraph& graph) {
  std::vector<Node> leaders(graph.node_count());
  for (Node node = 0; node < graph.node_count(); ++node) leaders[node] = node - node % 2;
  const auto leader_of = [&leaders](Node node) {
    while (leaders[node] != node) node = leaders[node] = leaders[leaders[node]];
    return node;
  };
  for (Node node = 0; node < graph.node_count(); ++node) {
    if (!graph.exists(node)) continue;
    for (const TangentGraph::Edge& edge : graph.edges_of(node)) {
      const auto [first, second] = std::minmax({leader_of(node), leader_of(edge.target)});
      leaders[second] = first;
    }
  }
  std::uint32_t parts = 0;
  for (Node node = 0; node < graph.node_count(); ++node)
    facts_[node].part = leader_of(node) == node ? parts++ : facts_[leader_of(node)].part;
  return parts;
}

std::vector<double> TangentLandmarks::distances_from(TangentGraph& graph,
                                                     const std::vector<Node>& sources) const {
  const double reversal = std::numbers::pi / 2 * arc_radius_;
  const double radius_left_out = graph.radius() - arc_radius_;
  std::vector<double> least(graph.node_count(), HUGE_VAL);
  std::vector<bool> is_settled(graph.node_count());
  OpenList open;
  const auto reach = [&](Node node, double distance) {
    if (distance >= least[node]) return;
    least[node] = distance;
    open.push(distance, node);
  };
  for (const Node source : sources) {
    reach(source, 0);
    reach(source ^ 1, 0);
  }
  while (!open.empty()) {
    const Node node = open.pop();
    if (is_settled[node] || !graph.exists(node)) continue;
    is_settled[node] = true;
    reach(node ^ 1, least[node] + reversal);
    for (const TangentGraph::Edge& edge : graph.edges_of(node))
      reach(edge.target,
            least[node] + std::max(edge.weight - radius_left_out * (edge.leaves - edge.arrives), 0.0));
  }
  return least;
}

void TangentLandmarks::add_way_to_goal(Node node, double length, double leaves,
                                       std::vector<Bounds>& all) const {
  if (!knows(node)) return;
  auto own = std::ranges::find(all, facts_[node].part, &Bounds::part);
  if (own == all.end()) {
    own = all.insert(own, {facts_[node].part, {}, {}});
    own->nearest.fill(endless);
    own->farthest.fill(-endless);
  }
  const auto weight = static_cast<float>(length + arc_radius_ * leaves);
  const Row from = rows_[node];
  const Row to = rows_[node ^ 1];
  for (int i = 0; i < count; ++i) own->nearest[i] = std::min(own->nearest[i], from[i] + weight);
  for (int i = 0; i < count; ++i) own->farthest[i] = std::max(own->farthest[i], to[i] - weight);
}

}  // namespace sandpit::nav::detail
