#pragma once

#include "sandpit/core/agents/body_grid.hpp"
#include "sandpit/core/agents/walker.hpp"

namespace sandpit::agents::detail {

/// Avoidance brakes for walls, and so cannot turn into a gap of just a body's width. A walker that only walls
/// hinder therefore moves exactly along its route, which is known to fit. If that is so of this one, this
/// returns the velocity that takes it there, and its route has moved on. `bodies` are all the walkers' before
/// the step, and `granted` is what avoidance gave.
std::optional<Vec2> squeeze_along(Walker& walker, const Body& own, Vec2 granted, std::span<const Body> bodies,
                                  const BodyGrid& grid, const Map& map, double seconds);

}  // namespace sandpit::agents::detail
