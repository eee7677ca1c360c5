#pragma once

#include "sandpit/core/draw/canvas.hpp"

namespace sandpit::sim {

inline constexpr const char* link_layer = "links";

/// On that layer. It also reads out the links that end under the cursor.
void draw_links(const Map& map, Canvas& canvas);

}  // namespace sandpit::sim
