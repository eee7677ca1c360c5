#pragma once

#include <algorithm>

#include "sandpit/core/nav/detail/tangent_graph.hpp"

namespace sandpit::nav::detail {

/// The distances from a few far-flung nodes to all others, from which the triangle inequality bounds the way
/// between any two. They leave out the rule that a path never bends backward, and let it reverse at a corner.
/// A node's distance to a landmark is then its twin's distance from it.
class TangentLandmarks {
 public:
  static constexpr int count = 16;
  using Node = TangentGraph::Node;
  using Row = std::array<float, count>;

  /// What a goal's tangents say, for the nodes of one connected part of the graph.
  struct Bounds {
    std::uint32_t part = 0;
    Row nearest;   ///< The least way from each landmark to the goal.
    Row farthest;  ///< The most that the way to each is longer from a node than from the goal on.
  };

  /// It fills the graph.
  explicit TangentLandmarks(TangentGraph& graph);

  /// A piece of an arc that has no edge gets its node only when an end's tangent meets it.
  bool knows(Node node) const { return node < rows_.size(); }
  /// Whether a path that arrives at that angle has any edge to go on by.
  bool has_way_on(Node node, double arrives) const {
    return knows(node) && arrives <= facts_[node].last_leaves;
  }
  /// The same for a path from a point, with no root taken, and erring toward yes. The corner is `inward` from
  /// the point along the corner's `wall`, and `onward` across that.
  bool may_have_way_on(Node node, double inward, double onward) const {
    return !knows(node) || inward <= onward * facts_[node].last_slope + facts_[node].last_offset;
  }
  /// The goal is `length` from a node's arc, which it leaves at that angle.
  void add_way_to_goal(Node node, double length, double leaves, std::vector<Bounds>& all) const;
  /// No more than is left to go for a path that arrives at that angle. It is infinite if there is no way.
  double least_way_left(Node node, double arrives, const std::vector<Bounds>& all) const;
  std::size_t bytes() const { return rows_.size() * (sizeof(Row) + sizeof(Facts)); }

 private:
  struct Facts {
    std::uint32_t part = 0;
    float last_leaves = -1;  ///< Below any angle, for a node with no edge.
    float last_slope = 0;    ///< These two give the line of the edge that leaves last.
    float last_offset = -std::numeric_limits<float>::infinity();
  };

  void note_last_edge(TangentGraph& graph, Node node);
  std::uint32_t find_parts(TangentGraph& graph);
  std::vector<double> distances_from(TangentGraph& graph, const std::vector<Node>& sources) const;

  /// The radius; or 0, which leaves arcs out, where they could make an edge's weight negative.
  double arc_radius_;
  double slack_ = 0;  ///< For the rounding of floats.
  std::vector<Facts> facts_;
  std::vector<Row> rows_;
};

inline double TangentLandmarks::least_way_left(Node node, double arrives,
                                               const std::vector<Bounds>& all) const {
  constexpr int lanes = 4;
  if (!knows(node)) return 0;
  const auto own = std::ranges::find(all, facts_[node].part, &Bounds::part);
  if (own == all.end()) return HUGE_VAL;
  const Row& from = rows_[node];
  const Row& to = rows_[node ^ 1];
  Row bounds;
  for (int i = 0; i < count; ++i) bounds[i] = std::max(own->nearest[i] - from[i], to[i] - own->farthest[i]);
  std::array<float, lanes> most{};
  for (int i = 0; i < lanes; ++i)
    most[i] = std::max(std::max(bounds[i], bounds[i + lanes]),
                       std::max(bounds[i + 2 * lanes], bounds[i + 3 * lanes]));
  return std::max(std::max(most[0], most[1]), std::max(most[2], most[3])) - arc_radius_ * arrives - slack_;
}

}  // namespace sandpit::nav::detail
