#pragma once

#include <functional>

#include "sandpit/core/agents/traffic.hpp"

/// The classic ways in which avoidance deadlocks.
namespace sandpit::test {

struct Trial {
  Map map;
  agents::Traffic traffic;
  double seconds = 0;  ///< In which all must arrive.
};

struct TrialKind {
  std::string name;
  std::function<Trial(Random&)> make;
  bool is_large = false;
};
const std::vector<TrialKind>& trial_kinds();

struct TrialResult {
  int latecomers = 0;
  double seconds = 0;        ///< Until the last arrival.
  double worst_overlap = 0;  ///< As a share of the two radii.
  double deepest_in_wall = 0;
  double reversals_a_minute = 0;  ///< Of a walker under way: turns of over 90 degrees in one tick, at a pace.
};
/// Until all have arrived, or the time is up. It checks every pair and every wall on every tick.
TrialResult run_trial(Trial& trial, const agents::TrafficSettings& settings = {});

/// By looking at every cell that the body could touch.
double depth_in_wall(const Map& map, Vec2 at, double radius);

}  // namespace sandpit::test
