#pragma once

#include "scenes/playground/play.hpp"

namespace sandpit::scenes::playground {

/// Ticks the tree of each agent that has not been taken over, and notes why any turns to something else.
void think(Play& play);
}  // namespace sandpit::scenes::playground
