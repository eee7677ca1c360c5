#pragma once

#include "sandpit/core/agents/body.hpp"
#include "sandpit/core/agents/walker.hpp"

/// How one walker turns its route into motion.
namespace sandpit::agents::detail {

/// With the velocity that it wishes for in a step of `seconds`.
Body body_of(const Walker& walker, double seconds);
/// Also keeps its headway.
void move(Walker& walker, Vec2 velocity, const Map& map, double seconds);

}  // namespace sandpit::agents::detail
