#pragma once

#include "sandpit/core/crowd/neighbours.hpp"
#include "sandpit/core/crowd/pulls.hpp"

namespace sandpit::crowd {

struct VicsekRules {
  double speed = 6;   ///< Cells a second, of every agent at every step.
  double radius = 2;  ///< Cells.
  /// Each step turns each agent at random, by up to this share of half a turn either way. The paper's η is 2π
  /// times this.
  double noise = 0;
  double target = 1;  ///< The weight of the pull toward a target, if there is one.

  Reach reach() const { return {radius, 0}; }
};

/// The model of Vicsek, Czirók, Ben-Jacob, Cohen and Shochet (1995). All move at one constant speed. Each
/// agent's next heading is the mean heading of all within its radius, itself included, plus a uniform random
/// angle. As in the paper, a step moves an agent along the heading that it had before; moving along the new
/// one gives less order. The paper's world wraps and holds nothing else; here walls reflect an agent, and
/// targets and lures bend its heading. It holds only buffers: any Vicsek gives the same result.
class Vicsek {
 public:
  /// One step of a sixtieth of a second. Agents must be on open cells, and stay so. Their order changes.
  Census step(Agents& agents, const Ground& ground, const VicsekRules& rules, const Pulls& pulls = {},
              const Search& search = {});

 private:
  Neighbours neighbours_;
};

}  // namespace sandpit::crowd
