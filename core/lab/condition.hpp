#pragma once

#include "sandpit/core/sim/world.hpp"

/// Experiments on any scene: sweeps, comparisons and conditions.
namespace sandpit::lab {

/// Such as `score > 100 and (mass < bots or not over)`. It compares metrics, `tick` and numbers with
/// < <= > >= == and !=. A name on its own holds unless it is 0 or has no value. `missing(NAME)` holds while
/// it has none, and of the comparisons only != then does.
class Condition {
 public:
  /// Throws InputError, with the column.
  Condition(std::string_view text, const sim::SceneInfo& info);

  bool holds(sim::Tick tick, const std::vector<double>& metrics) const { return test_(tick, metrics); }
  bool holds(const sim::World& world, sim::Scratch& scratch) const {
    return holds(world.tick(), world.metrics_named(names_, scratch));
  }

 private:
  std::function<bool(sim::Tick, const std::vector<double>&)> test_;
  Names names_;  ///< Of the metrics that it was read against.
};

}  // namespace sandpit::lab
