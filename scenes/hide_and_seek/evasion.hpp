#pragma once

#include "scenes/hide_and_seek/play.hpp"

/// How a hider keeps out of sight. It always knows where the seekers are, and which way they face and move,
/// but not what they mean to do.
namespace sandpit::scenes::hide_and_seek {

/// With no `foresight`: whether any of its body is in a seeker's cone. With so many seconds of it: whether
/// any would be, were a near seeker to walk on for that long and turn its head. In the last moments
/// of the preparation: whether a seeker could see a hider that will not be in its place in time.
bool is_in_sight(const Contestant& hider, double foresight);
/// The least seen way to a place that will stay out of sight for a while. Empty if it is best off where it
/// is.
std::vector<Vec2> way_into_cover(const Contestant& hider);
/// For a hider with no fort: of the cells that it can reach in time, one that the seekers
/// need a long walk to see, and that few cells see at all.
Vec2 least_visible_place(const Contestant& hider);

}  // namespace sandpit::scenes::hide_and_seek
