#pragma once

#include "sandpit/core/runtime/play.hpp"

/// Calls the rules that scripts have declared.
namespace sandpit::runtime::lua {

void run_starts(Play& play);
/// Those for each tick, and then those for each of the cast's deeds, which it takes.
void run_rules(Play& play);

}  // namespace sandpit::runtime::lua
