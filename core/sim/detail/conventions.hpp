#pragma once

#include "sandpit/core/sim/scene_info.hpp"

namespace sandpit::sim::detail {

/// In release 1, a scene showed what it could do by the names that it used. This declares the same for a
/// scene that declares nothing, and is the only place that reads a meaning into a name.
void apply_conventions(SceneInfo& info);

}  // namespace sandpit::sim::detail
