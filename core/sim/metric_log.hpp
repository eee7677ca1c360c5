#pragma once

#include <vector>

#include "sandpit/core/sim/event.hpp"

namespace sandpit::sim {

/// Metrics over time, for plots. Memory stays flat: when it is full, every other sample goes.
class MetricLog {
 public:
  static constexpr std::size_t capacity = 2048;

  struct Sample {
    Tick tick = 0;
    std::vector<double> values;
  };

  bool wants(Tick tick) const { return tick % stride_ == 0; }
  void record(Tick tick, std::vector<double> values);
  /// Forgets `tick` and everything after it.
  void forget_from(Tick tick);
  /// In the order of their ticks.
  const std::vector<Sample>& samples() const { return samples_; }

 private:
  std::vector<Sample> samples_;
  Tick stride_ = 1;
};

}  // namespace sandpit::sim
