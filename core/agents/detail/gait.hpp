#pragma once

#include "sandpit/core/agents/body.hpp"
#include "sandpit/core/agents/walker.hpp"

/// How one walker turns its route into motion.
namespace sandpit::agents::detail {

/// Toward the point that it aims at, slowing for the last.
Vec2 velocity_along_route(const Walker& walker);
/// Along its route, after a step of `seconds`.
double next_speed(const Walker& walker, double seconds);
/// With the velocity that it wishes for in a step of `seconds`.
Body body_of(const Walker& walker, double seconds);
/// It stays where it is if that velocity would take it into a wall.
void move(Walker& walker, Vec2 velocity, const Map& map, double seconds);
/// The same for a velocity that is known to be free. Both keep its headway.
void advance(Walker& walker, Vec2 velocity, double seconds);

}  // namespace sandpit::agents::detail
