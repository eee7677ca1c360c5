#pragma once

#include "sandpit/core/agents/router.hpp"
#include "sandpit/core/agents/walker.hpp"

namespace sandpit::agents {

struct TravelTime {
  std::optional<double> seconds;  ///< Nothing if there is no route.
  std::int64_t effort = 0;        ///< In nodes.
};

/// About how long one of the `walkers` would take to get there at full speed by its cheapest route, with the
/// wait at each door where others queue now.
TravelTime travel_time(const Walker& walker, Vec2 goal, const Walkers& walkers, Router& router);

}  // namespace sandpit::agents
