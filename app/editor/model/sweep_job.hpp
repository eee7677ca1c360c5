#pragma once

#include "app/editor/model/mailbox.hpp"
#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/lab/results.hpp"

namespace sandpit::app::editor {

/// A sweep that runs in the background. It belongs to the window's thread.
class SweepJob {
 public:
  SweepJob(lab::Experiment experiment, const Mailbox& mailbox);

  const lab::Experiment& experiment() const { return experiment_; }
  /// Takes in the rows that have come.
  void refresh();
  const lab::Results& results() const { return results_; }
  bool is_running() const { return is_running_; }
  void cancel() { thread_.request_stop(); }
  /// Nothing until a run has ended.
  std::optional<double> seconds_left() const;

 private:
  const lab::Experiment experiment_;
  lab::Results results_;
  bool is_running_ = true;
  Stopwatch watch_;
  std::mutex mutex_;
  std::vector<lab::Row> arrived_;
  bool has_ended_ = false;
  std::jthread thread_;
};

}  // namespace sandpit::app::editor
