#pragma once

#include "sandpit/core/agents/traffic.hpp"

namespace sandpit::agents::detail {

/// One step of `Locomotion::forces`: each body speeds up toward its wish, and those that then overlap are
/// pushed apart. So a crowd can get through itself to the places of a formation.
void move_by_forces(Walkers& walkers, const Map& map, TrafficScratch& scratch, double seconds);

}  // namespace sandpit::agents::detail
