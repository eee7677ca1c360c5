#pragma once

#include "sandpit/core/crowd/ground.hpp"
#include "sandpit/core/crowd/quadtree.hpp"

namespace sandpit::crowd {

enum class Structure : std::uint8_t { brute, grid, quadtree };
inline const Names structure_names{"brute", "grid", "quadtree"};

struct Search {
  Structure structure = Structure::grid;
  int leaf_capacity = 48;  ///< Of the quadtree.
};

struct Census {
  std::int64_t neighbours = 0;  ///< Over all agents.
  /// An agent against a candidate, or a batch against a node of the quadtree.
  std::int64_t checks = 0;
};

/// Finds every agent's exact neighbours. The structures differ in cost and in nothing else.
class Neighbours {
 public:
  using Use = std::function<void(const Batch&)>;
  using UseStrip = std::function<void(const Strip&)>;

  /// Sorts a copy of `agents`, in the same order whatever the structure, and hands each of them to `use` in
  /// one batch. `use` runs on several threads, and may write to `agents`.
  Census visit(const Agents& agents, Cell extent, const Reach& reach, const Search& search, const Use& use);
  /// The same on a ground that may wrap. Each neighbour then counts once, the short way round. Given
  /// `use_strip`, the grid hands most agents to that instead, which is faster.
  Census visit_on(const Ground& ground, const Agents& agents, const Reach& reach, const Search& search,
                  const Use& use, const UseStrip& use_strip = {});
  /// What the batches' indices refer to.
  const Agents& sorted() const { return partition_.sorted(); }

 private:
  Census visit_within(Cell extent, Period period, const Agents& agents, const Reach& reach,
                      const Search& search, const Use& use, const UseStrip& use_strip);
  /// Sums a batch anew if it is within reach of an edge.
  Batch across_edges(Batch batch, Period period, const Reach& reach, Structure structure,
                     std::int64_t& checks) const;
  void visit_all_pairs(int batch_number, const Reach& reach, const Use& use, std::int64_t& checks) const;

  Partition partition_;
  Quadtree quadtree_;
};

}  // namespace sandpit::crowd
