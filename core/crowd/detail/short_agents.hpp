#pragma once

#include "sandpit/core/crowd/sums.hpp"

namespace sandpit::crowd::detail {

/// The low 16 bits of each agent's place and velocity. Between agents that are close, places that have
/// wrapped round still give the true offset, and one multiplication serves two candidates.
struct ShortAgents {
  static constexpr int most_candidates = 500;  ///< Their pushes fit 32 bits.

  /// Into `buffer`, at 12 bytes an agent. None if a velocity does not fit, or if the processor would not
  /// gain.
  static std::optional<ShortAgents> of(const Agents& agents, std::vector<std::int16_t>& buffer);

  /// Replaces the batch's sums. The candidates must be close, as `Known` says.
  void sum_up(Batch& batch, const std::array<Span, 3>& spans, const Reach& reach) const;

  const std::int16_t* places;  ///< x and y in turn.
  const std::int16_t* xs;
  const std::int16_t* ys;
  const std::int16_t* vxs;
  const std::int16_t* vys;
};

}  // namespace sandpit::crowd::detail
