#pragma once

#include "sandpit/core/agents/router.hpp"
#include "sandpit/core/agents/walker.hpp"

namespace sandpit::agents::detail {

/// Moves those that are in a wall, and those that are not placed yet and overlap another, to the
/// nearest free place that they could walk to. With none among the nearest 10,000 nodes, the overlap stays.
void place_walkers(Walkers& walkers, Router& router);

}  // namespace sandpit::agents::detail
