#pragma once

#include "scenes/hide_and_seek/play.hpp"

namespace sandpit::scenes::hide_and_seek {

/// Chooses the hiders' fort, and this hider's next job, of which there may be none. It weighs whole plans,
/// and is asked again after each job, so time that has been gained or lost is never wasted.
void plan_fort(Contestant& hider);
/// Its own place in the fort, if that has one for it.
std::optional<Vec2> place_in_fort(const State& state, const Player& hider);

}  // namespace sandpit::scenes::hide_and_seek
