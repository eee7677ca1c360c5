#pragma once

#include "sandpit/core/sim/metric_log.hpp"
#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::app::editor {

/// A run's metrics over time. It starts anew when scripts come to declare other metrics.
class Plot {
 public:
  /// Those of `info` at the timeline's tick, and then `milliseconds`. One with no value is NaN, and all are 0
  /// if a script fails.
  std::vector<double> read(sim::Timeline& timeline, const sim::SceneInfo& info, double milliseconds);
  /// Of the last `read`.
  const std::optional<Fault>& fault() const { return fault_; }

  sim::MetricLog log;

 private:
  Names names_;
  std::optional<Fault> fault_;
};

/// A whole recording's samples, with the metrics of `shown` and no time. `own` is what a world of it
/// declares.
std::vector<sim::MetricLog::Sample> plot_of_recording(const sim::Tape& tape, const sim::SceneInfo& own,
                                                      const sim::SceneInfo& shown);

}  // namespace sandpit::app::editor
