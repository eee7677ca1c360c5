#pragma once

#include "sandpit/core/crowd/neighbours.hpp"
#include "sandpit/core/crowd/pulls.hpp"

namespace sandpit::crowd {

/// The weights are near 1 for a calm flock.
struct FlockRules {
  double speed = 7;              ///< Cells a second, which each agent returns to.
  double radius = 2;             ///< Cells.
  double personal_space = 0.45;  ///< As a share of the radius.
  double separation = 1;
  double alignment = 1;
  double cohesion = 1;
  double wall_avoidance = 1;
  double target = 1;
  double wander = 1;
  /// Each step turns each agent at random, by up to this share of half a turn either way.
  double noise = 0;

  /// How far an agent looks for its neighbours.
  Reach reach() const { return {radius, personal_space}; }
};

/// Why one agent turns: accelerations, in cells a second squared.
struct Forces {
  Vec2 separation, alignment, cohesion, walls, target, lures;
};

/// Reynolds's boids. It holds only buffers: any Flock gives the same result.
class Flock {
 public:
  /// One step of a sixtieth of a second. Agents must be on open cells, and stay so. Their order changes.
  Census step(Agents& agents, const Ground& ground, const FlockRules& rules, const Pulls& pulls = {},
              const Search& search = {});
  /// The count that `step` would give, with nobody moving.
  Census census(const Agents& agents, const Ground& ground, const FlockRules& rules,
                const Search& search = {}) {
    return neighbours_.visit_on(ground, agents, rules.reach(), search, {});
  }

 private:
  Neighbours neighbours_;
};

/// The second half of a step, for a neighbour search of your own: steers and moves the batch's agents,
/// reading them from `before` and writing them to the same places in `after`.
void fly(const Batch& batch, const Agents& before, Agents& after, const Ground& ground,
         const FlockRules& rules, const Pulls& pulls);
/// What the next step will do to one agent.
Forces forces_on(int index, const Agents& agents, const Ground& ground, const FlockRules& rules,
                 const Pulls& pulls);
/// The length of the mean heading: near 0 in disorder, and 1 when all fly one way.
double alignment_of(const Agents& agents);

}  // namespace sandpit::crowd
