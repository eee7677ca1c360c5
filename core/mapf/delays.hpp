#pragma once

#include "sandpit/core/mapf/problem.hpp"

namespace sandpit::mapf {

/// A run of steps that bring an agent no nearer its goal, and why.
struct Holdup {
  static constexpr int nobody = -1;

  int time = 0;   ///< At which it begins.
  int steps = 0;  ///< That it loses: one for a wait, and two for a step away.
  /// The agent that shuts the last of its shortest ways from there, or that has still to cross its goal.
  /// With `nobody`, the plan can be made cheaper just here.
  int blocker = nobody;
  Cell where;    ///< The two would meet in this cell,
  int when = 0;  ///< at this time.
};

/// The first `most` of one agent. `fault_in` must pass the paths.
std::vector<Holdup> holdups_of(const Map& map, const Paths& paths, int agent, std::size_t most);

}  // namespace sandpit::mapf
