#pragma once

#include "sandpit/core/crowd/sums.hpp"

namespace sandpit::crowd::detail {

/// Up to a batch of the grid's agents, and the candidates for their neighbours in three of its rows.
struct Query {
  Span askers;
  std::array<Span, 3> candidates;
};

/// The low 16 bits of the places and velocities of some of the agents: few enough to stay in the cache.
/// Between agents that are close, places that have wrapped round still give the true offset, and one
/// multiplication serves two or four candidates.
struct ShortAgents {
  static constexpr int most_candidates = 500;  ///< Their pushes fit 32 bits.

  void take(const Agents& agents, Span places);
  /// Fills the strip from queries whose askers follow each other. Their candidates must be among those taken,
  /// and close, as `Known` says.
  void sum_up(std::span<const Query> queries, const Reach& reach, Strip& strip) const;

  Span taken;
  bool is_usable = false;  ///< False if a velocity does not fit, or if the processor would not gain.
  /// Each has room for a batch past its end, since the last agents are read with those that follow them.
  std::vector<std::int16_t> xs, ys, vxs, vys;
};

}  // namespace sandpit::crowd::detail
