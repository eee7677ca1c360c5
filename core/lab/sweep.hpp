#pragma once

#include <stop_token>

#include "sandpit/core/lab/results.hpp"

namespace sandpit::lab {

struct SweepOptions {
  /// Which runs to do; all, if it is empty.
  std::function<bool(std::int64_t run)> wants;
  /// Runs that are under way are dropped, and so are any after them.
  std::stop_token stop;
  bool keeps_history = false;
};

/// Does the runs on `compute::threads()` threads, one each, and hands `take` their rows in order, one at a
/// time. Memory does not grow with their number. A run that throws gets a row that says so; if `take` throws,
/// the sweep ends with that.
void run_sweep(const Experiment& experiment, const std::function<void(const Row&)>& take,
               const SweepOptions& options = {});

}  // namespace sandpit::lab
