#pragma once

#include "sandpit/core/math/vec2.hpp"

namespace sandpit::agents {

/// What avoidance needs to know of an agent. In cells and seconds.
struct Body {
  Vec2 position;
  Vec2 velocity;  ///< Of the last step.
  Vec2 wish;      ///< The velocity that it would take if it were alone.
  double radius = 0.4;
  double speed = 3;  ///< Its fastest; at 0 it stands, and the others go round it.
};

struct AvoidanceSettings {
  double step = 1.0 / 60;  ///< Seconds.
  double horizon = 1;      ///< Seconds for which a velocity should be free of collisions.
  double range = 3;        ///< Cells from a body's centre to the edge of the farthest that it heeds.
};

/// The velocities v for which dot(normal, v) <= most.
struct Limit {
  Vec2 normal;
  double most = 0;
};

}  // namespace sandpit::agents
