#pragma once

#include "sandpit/core/runtime/play.hpp"

namespace sandpit::scenes::playground {

const sim::SceneType& scene_type();
/// For a game that runs one. `world` must be of that type.
runtime::Context context_of(sim::World& world, sim::Scratch& scratch);

}  // namespace sandpit::scenes::playground
