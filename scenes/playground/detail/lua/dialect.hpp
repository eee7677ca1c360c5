#pragma once

#include "scenes/scripting/program.hpp"

namespace sandpit::scenes::playground::lua {

/// What the playground offers to scripts. See docs/scripts.md.
const scripting::Dialect& dialect();

}  // namespace sandpit::scenes::playground::lua
