#pragma once

#include "scenes/playground/play.hpp"

/// Calls the rules that scripts have declared.
namespace sandpit::scenes::playground::lua {

void run_starts(Play& play);
/// Those for each tick, and then those for each of the cast's deeds, which it takes.
void run_rules(Play& play);

}  // namespace sandpit::scenes::playground::lua
