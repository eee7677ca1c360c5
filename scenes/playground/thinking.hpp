#pragma once

#include "scenes/playground/play.hpp"

namespace sandpit::scenes::playground {

/// Ticks the tree of each agent that no person has taken over, and notes why any turns to something else.
void think(Play& play);
/// Carries out what a person has told the agent that they have taken over.
void obey(Play& play);

}  // namespace sandpit::scenes::playground
