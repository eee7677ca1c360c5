#pragma once

#include "sandpit/core/agents/body_grid.hpp"
#include "sandpit/core/agents/route_queue.hpp"

namespace sandpit::agents::detail {

/// For one tick, lets crowds that gather at one place share it out. A walker that comes near claims a spot:
/// the deepest along its way of those that the crowd will fill, so that it blocks nobody who comes later. One
/// that is stopped by those who have arrived has arrived too. `grid` holds the walkers' bodies, by index.
void gather_crowds(Walkers& walkers, RouteQueue& queue, Router& router, const BodyGrid& grid,
                   int ticks_per_second, std::int64_t most_effort);

}  // namespace sandpit::agents::detail
