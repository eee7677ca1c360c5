#pragma once

#include "scenes/hide_and_seek/play.hpp"

/// What a hider does once a seeker is at its fort.
namespace sandpit::scenes::hide_and_seek {

/// The piece of its fort that a seeker is at, and could soon pull away, unless a mate holds it; or `none`.
int tool_to_brace(const Contestant& hider);
/// Whether it is in a room of which a door is open or can no longer be held, with a seeker at it or inside.
bool is_breached(const Contestant& hider);
/// One tick of leaving by another door, or else by the breach once the seeker has fallen or gone past.
/// `stage` starts at 0, and is the caller's to keep.
Status slip_out(Contestant& hider, std::int32_t& stage);

}  // namespace sandpit::scenes::hide_and_seek
