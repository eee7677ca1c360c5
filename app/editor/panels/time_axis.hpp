#pragma once

#include <algorithm>
#include <cmath>

#include "sandpit/core/math/vec2.hpp"
#include "sandpit/core/sim/event.hpp"

namespace sandpit::app::editor {

/// The ticks that the timeline shows, and where they lie on the screen.
struct TimeAxis {
  double first = 0;  ///< In ticks, as is the next.
  double length = 1;
  double left = 0;
  double width = 1;

  double x_of(sim::Tick tick) const { return left + width * (static_cast<double>(tick) - first) / length; }
  /// The same, kept within the axis.
  double clamped_x_of(sim::Tick tick) const { return std::clamp(x_of(tick), left, left + width); }
  double ticks_at(double x) const { return first + length * std::clamp((x - left) / width, 0.0, 1.0); }
  sim::Tick tick_at(double x) const { return std::llround(ticks_at(x)); }
  bool shows(sim::Tick tick) const { return x_of(tick) >= left - 1 && x_of(tick) <= left + width + 1; }
};

}  // namespace sandpit::app::editor
