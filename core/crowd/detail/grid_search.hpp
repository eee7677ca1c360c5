#pragma once

#include "sandpit/core/crowd/neighbours.hpp"

namespace sandpit::crowd::detail {

/// Sums up the neighbours of the agents in some rows of a partition.
struct GridSearch {
  const Partition& partition;
  const Reach& reach;
  /// Sums leave out the neighbours across an edge, so agents that may have some are handed over in batches.
  Period period;
  const Neighbours::Use& use_batch;
  const Neighbours::UseStrip& use_strip;

  /// Hands each agent over once, in a strip where its sums fit one, and otherwise in a batch.
  void visit_rows(Span rows, std::int64_t& checks) const;
};

}  // namespace sandpit::crowd::detail
