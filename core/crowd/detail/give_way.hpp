#pragma once

#include "sandpit/core/crowd/partition.hpp"

/// A potential takes everyone else to be standing still, so two streams that cross each try to pass in front
/// of the other, and both are carried off. This is what a walker adds to it, from seeing how the others move.
namespace sandpit::crowd::detail {

inline constexpr double give_way_range = 6;    ///< In cells.
inline constexpr double give_way_width = 3.5;  ///< Someone who will pass further off than this is ignored.

/// The urge to widen the gap at which someone will pass. `offset` leads to them, and `closing` is the
/// walker's velocity less theirs, in free speeds. It is at right angles to that: a sidestep from those who
/// come head on, and also a change of pace for those who cross.
Vec2 urge_from(Vec2 offset, Vec2 closing);

/// The sum of that over those in `crowd` whose tag is not `group`. `heading` is a unit vector.
Vec2 urge_to_give_way(const Partition& crowd, Period period, Cell place_in_units, int group, Vec2 heading,
                      double free_speed);

}  // namespace sandpit::crowd::detail
