#pragma once

#include "app/editor/model/mailbox.hpp"
#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/lab/results.hpp"

namespace sandpit::app::editor {

/// A sweep that runs in the background. It belongs to the window's thread.
class SweepJob {
 public:
  SweepJob(lab::Experiment experiment, Mailbox& mailbox);

  const lab::Experiment& experiment() const { return experiment_; }
  /// Takes in the rows that have come.
  void refresh();
  const lab::Results& results() const { return results_; }
  bool is_running() const { return is_running_; }
  void cancel();
  /// Nothing until a run has ended.
  std::optional<double> seconds_left() const;

 private:
  struct Turns;

  void run_on_thread(const Mailbox& mailbox, const std::stop_token& stop);
  /// Where there are no threads: a slice of the work, in each frame.
  void ask_for_turn(Mailbox& mailbox);

  const lab::Experiment experiment_;
  lab::Results results_;
  bool is_running_ = true;
  Stopwatch watch_;
  std::mutex mutex_;
  std::vector<lab::Row> arrived_;
  bool has_ended_ = false;
  std::shared_ptr<Turns> turns_;
  std::jthread thread_;
};

}  // namespace sandpit::app::editor
