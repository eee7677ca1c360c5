#pragma once

#include "sandpit/core/lab/measures.hpp"
#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::lab {

/// One run of a sweep, which can be done a little at a time.
class Run {
 public:
  /// What all the runs share. The experiment must last.
  struct Plan {
    Plan(const Experiment& given, bool with_history)
        : experiment(given),
          ending(ending_of(given)),
          metrics(given.declared()->metrics),
          keeps_history(with_history) {}

    const Experiment& experiment;
    std::optional<Condition> ending;
    std::vector<sim::MetricSpec> metrics;
    bool keeps_history;
  };

  /// `number` counts from 1. The plan must last.
  Run(const Plan& plan, std::int64_t number);

  /// Goes on until it ends, and returns false if it was interrupted first. What it throws goes into its row.
  bool advance(const sim::Timeline::Interrupt& interrupt);
  const Row& row() const { return row_; }

 private:
  std::vector<double> metrics();
  bool is_over();

  const Plan& plan_;
  Row row_;
  std::unique_ptr<sim::Timeline> timeline_;
};

}  // namespace sandpit::lab
