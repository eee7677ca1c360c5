#pragma once

#include "scenes/hide_and_seek/play.hpp"

/// A seeker that pulls at a braced tool falls over when the tool gives way. That is the hider's chance to
/// run.
namespace sandpit::scenes::hide_and_seek {

/// Throws the tool back together with the seekers that hold it, and stuns those for `stun_time`.
void knock_down_seekers(Play& play, int tool);
/// One tick of a stunned seeker, in place of its turn.
void lie_stunned(State& state, Player& seeker);

}  // namespace sandpit::scenes::hide_and_seek
