#pragma once

#include "sandpit/core/lab/chart.hpp"

namespace sandpit::app::editor {

/// Draws into the current window. If `hovered`, it shows the values under the mouse, and returns the row that
/// a click there would open.
std::optional<std::size_t> draw_chart(const lab::Chart& chart, Bounds area, bool hovered = false);

}  // namespace sandpit::app::editor
