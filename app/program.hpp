#pragma once

#include <vector>

#include "sandpit/core/sim/world.hpp"

namespace sandpit {

/// The whole sandpit program, its editor and every command, with your own scenes after the built-in ones.
/// Returns the exit code.
int run_program(int argc, char** argv, const std::vector<const sim::SceneType*>& own_scenes = {});

}  // namespace sandpit
