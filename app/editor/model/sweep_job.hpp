#pragma once

#include "app/editor/model/mailbox.hpp"
#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/lab/results.hpp"

namespace sandpit::app::editor {

/// A sweep that runs in the background. It belongs to the window's thread.
class SweepJob {
 public:
  /// Starts at once.
  SweepJob(lab::Experiment experiment, Mailbox& mailbox);
  /// One that has stopped, with the rows of its first runs. Throws InputError if they are another sweep's.
  SweepJob(lab::Experiment experiment, lab::Results so_far, Mailbox& mailbox);

  const lab::Experiment& experiment() const { return experiment_; }
  /// Takes in the rows that have come.
  void refresh();
  const lab::Results& results() const { return results_; }
  bool is_running() const { return is_running_; }
  void cancel();
  bool can_resume() const { return !is_running_ && std::ssize(results_.rows) < experiment_.run_count(); }
  /// Does the runs that have no row yet.
  void resume();
  /// Nothing until a run has ended.
  std::optional<double> seconds_left() const;

 private:
  struct Turns;

  void run_on_thread(const std::stop_token& stop);
  /// Where there are no threads: a slice of the work, in each frame.
  void ask_for_turn();

  Mailbox& mailbox_;
  const lab::Experiment experiment_;
  lab::Results results_;
  bool is_running_ = false;
  std::int64_t runs_before_ = 0;  ///< That were done when it was last started.
  Stopwatch watch_;
  std::mutex mutex_;
  std::vector<lab::Row> arrived_;
  bool has_ended_ = true;
  std::shared_ptr<Turns> turns_;
  std::jthread thread_;
};

}  // namespace sandpit::app::editor
