#pragma once

#include <functional>

#include "sandpit/core/crowd/sums.hpp"

namespace sandpit::crowd {

/// Splits a cell in four when it holds too many agents. Each node keeps the sums of its agents, so one that
/// lies wholly within reach is added at once: that is what makes it fast in a clump.
class Quadtree {
 public:
  /// In units, with both edges included.
  struct Box {
    std::int32_t left = 0, top = 0, right = 0, bottom = 0;
  };
  struct Node {
    Box tight;  ///< Round its agents.
    Span agents;
    int children = 0;  ///< The first of four; 0 for a leaf.
    std::int64_t x = 0, y = 0, vx = 0, vy = 0;
  };

  void build(const Agents& agents, Cell extent, int leaf_capacity);

  /// Places of the tree's own order that lie close together, to be cut into batches.
  const std::vector<Span>& groups() const { return groups_; }
  /// Sums up the neighbours of the agents at `places`; the batch's indices are those given to `build`.
  /// Adds the pairs and the nodes that it tested to `checks`.
  Batch neighbours_of(Span places, const Reach& reach, std::int64_t& checks) const;
  /// The same for a whole group, batch by batch, and several times as fast: they share one walk of the tree.
  void visit_group(Span group, const Reach& reach, const std::function<void(const Batch&)>& use,
                   std::int64_t& checks) const;
  /// The cells that were split, in map cells: a cross through each draws the tree.
  std::vector<Bounds> splits() const;

 private:
  struct Item {
    std::int32_t x, y;
    int index;
  };

  struct Verdicts;

  void classify(Box around, const Reach& reach, Verdicts& out) const;
  Box box_round(Span places) const;
  /// With the sums of the nodes that lie wholly within reach.
  Batch begin_batch(Span places, const Node& whole) const;
  Node sum_of_wholes(const Verdicts& verdicts) const;
  void split(int node, Box cell, const Agents& agents, bool grouped);
  void fill_leaf(Node& leaf, const Agents& agents);

  Box whole_;
  int leaf_capacity_ = 16;
  std::vector<Item> items_;
  Agents ordered_;                    ///< Positions and velocities only, and a few spare places.
  bool has_short_velocities_ = true;  ///< All fit 16 bits.
  std::vector<Node> nodes_;
  std::vector<Span> groups_;
};

}  // namespace sandpit::crowd
