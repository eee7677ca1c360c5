#pragma once

#include <span>

#include "sandpit/core/path/detail/subgoals.hpp"

/// A contraction hierarchy (Geisberger and others, 2008): corners are taken out one by one, least important
/// first, and shortcuts keep the distances among the rest. Any cheapest path then climbs and descends once.
namespace sandpit::path::detail {

struct Hierarchy {
  static constexpr std::uint32_t no_half = ~0U;

  /// An edge of the subgoal graph, or a shortcut over two others that meet.
  struct Edge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t first_half = no_half;  ///< It has `from` as one of its ends.
    std::uint32_t second_half = no_half;
  };
  struct Arc {
    std::uint32_t to = 0;
    std::uint32_t edge = 0;
    std::uint64_t cost = 0;
  };
  /// For one edge while the hierarchy is built, roughly.
  static constexpr std::size_t bytes_an_edge = sizeof(Edge) + 3 * sizeof(Arc);

  std::vector<Cell> cells;
  std::vector<Edge> edges;
  std::vector<std::vector<Arc>> upward;  ///< For each corner: to those that were taken out after it.
  std::vector<std::uint32_t> order;      ///< The most important first.
};

/// Nothing if the allowance runs out.
std::optional<Hierarchy> contract(const SubgoalGraph& graph, const Allowance& allowance);

}  // namespace sandpit::path::detail
