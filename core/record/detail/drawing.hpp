#pragma once

#include "sandpit/core/record/detail/projection.hpp"
#include "sandpit/core/sim/scene_info.hpp"

namespace sandpit::record {

inline constexpr const char* agents_layer = "agents";
inline constexpr const char* names_layer = "names";

/// `layers` are those that the canvas has.
void draw_frame(const Frame& frame, const Projection& projection, const std::vector<sim::LayerSpec>& layers,
                sim::Canvas& canvas);

}  // namespace sandpit::record
