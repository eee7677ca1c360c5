#pragma once

#include "scenes/hide_and_seek/play.hpp"

/// How the seekers come by all that they know.
namespace sandpit::scenes::hide_and_seek {

/// In `Search::suspicion`.
inline constexpr float worth_a_look = 0.3F;

/// Looks and listens for one tick. Returns the hiders that it has a sighting of.
std::vector<int> sense(Contestant& seeker);
/// What lies round there has to be searched again, and first.
void suspect_anew(Contestant& seeker, Vec2 centre, double radius);

}  // namespace sandpit::scenes::hide_and_seek
