#pragma once

#include "sandpit/core/crowd/flock.hpp"

namespace sandpit::crowd::detail {

/// From an agent's sums to accelerations.
struct Gains {
  float apart;
  float along;
  float together;
  float hardest;  ///< The limit of the separation, without which the rim of a crush would be shot out.
};

/// Steers and moves the batches and strips of one step. What it is given must outlast it.
struct Flight {
  Flight(const Ground& under, const FlockRules& chosen, const Pulls& pulling);

  void fly(const Batch& batch, const Agents& before, Agents& after) const;
  void fly(const Strip& strip, const Agents& before, Agents& after) const;
  Forces forces_on_first(const Batch& batch, const Agents& agents) const;
  /// Those that do not come from neighbours.
  Forces outside_forces(Vec2 at, int id) const;

  const Ground& ground;
  const FlockRules& rules;
  const Pulls& pulls;
  Gains gains;
};

}  // namespace sandpit::crowd::detail
