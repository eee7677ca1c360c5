#pragma once

#include "core/bt/breakpoint.hpp"
#include "core/sim/keyframes.hpp"

namespace sandpit::sim {

inline constexpr std::int64_t max_seed = (std::int64_t{1} << 53) - 1;

/// Everything that a scene file holds.
struct Document {
  const SceneType* scene = nullptr;
  Setup setup;
  Events events;  ///< In the order of their ticks.
  Tick tick = 0;  ///< Where it opens.
  /// The state of a mid-run save. It is trusted over the events, which an algorithm's change can outdate.
  Keyframe saved;
  std::vector<bt::Breakpoint> breakpoints;

  /// At the scene's defaults.
  static Document of(const SceneType& scene);
  /// Puts it after every event of the same tick or earlier.
  void insert(Event event);
};

/// How many of the sorted `events` are at or before `tick`.
std::size_t count_through(const Events& events, Tick tick);

}  // namespace sandpit::sim
