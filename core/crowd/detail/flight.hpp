#pragma once

#include "sandpit/core/crowd/flock.hpp"

namespace sandpit::crowd::detail {

/// Steers and moves the batches of one step. What it is given must outlast it.
struct Flight {
  Flight(const Ground& under, const FlockRules& chosen, const Pulls& pulling);

  void fly(const Batch& batch, const Agents& before, Agents& after) const;
  Forces forces_on_first(const Batch& batch, const Agents& agents) const;

  const Ground& ground;
  const FlockRules& rules;
  const Pulls& pulls;
  // From the sums of a batch to accelerations.
  float apart;
  float along;
  float together;
  float hardest;  ///< The limit of the separation, without which the rim of a crush would be shot out.
};

}  // namespace sandpit::crowd::detail
