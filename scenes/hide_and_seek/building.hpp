#pragma once

#include "scenes/hide_and_seek/play.hpp"

namespace sandpit::scenes::hide_and_seek {

/// One tick of taking the held tool to the place that the agent's job has for it. `stage` starts at 0, and is
/// the caller's to keep.
Status place_tool(Contestant& actor, std::int32_t& stage);

}  // namespace sandpit::scenes::hide_and_seek
