#pragma once

#include "sandpit/core/bt/machine_chart.hpp"
#include "sandpit/core/math/vec2.hpp"

namespace sandpit::app::editor {

/// A state machine's boxes on a ring, in points, so that the arrows between them cross no box.
struct MachineLayout {
  Bounds any_state;
  std::vector<Bounds> states;
  /// For each transition, a curve from the edge of one box to the edge of another. It is empty for one that
  /// leads to no state.
  std::vector<std::vector<Vec2>> arrows;
  Bounds bounds;

  static MachineLayout of(const bt::MachineChart& chart);

  /// These two count as the chart does.
  Bounds box_of(int state) const { return state == bt::MachineChart::any_state ? any_state : states[state]; }
  int state_at(Vec2 point) const;
};

}  // namespace sandpit::app::editor
