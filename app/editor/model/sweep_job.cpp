#include "app/editor/model/sweep_job.hpp"

#include "sandpit/core/lab/sweep.hpp"
#include "sandpit/core/platform/process.hpp"

namespace sandpit::app::editor {

SweepJob::SweepJob(lab::Experiment experiment, const Mailbox& mailbox)
    : experiment_(std::move(experiment)),
      results_{lab::Columns::of(experiment_)},
      thread_([this, &mailbox](const std::stop_token& stop) {
        platform::lower_thread_priority();  // The window comes first.
        Stopwatch since_waking;
        const auto take = [&](const lab::Row& row) {
          const std::lock_guard lock(mutex_);
          arrived_.push_back(row);
          if (since_waking.seconds() < 0.1) return;
          since_waking.restart();
          mailbox.wake();
        };
        attempt([&] { lab::run_sweep(experiment_, take, {.stop = stop}); });
        const std::lock_guard lock(mutex_);
        has_ended_ = true;
        mailbox.wake();
      }) {}

void SweepJob::refresh() {
  const std::lock_guard lock(mutex_);
  std::ranges::move(arrived_, std::back_inserter(results_.rows));
  arrived_.clear();
  is_running_ = !has_ended_;
}

std::optional<double> SweepJob::seconds_left() const {
  const auto finished = static_cast<double>(results_.rows.size());
  if (finished == 0) return std::nullopt;
  return watch_.seconds() * (static_cast<double>(experiment_.run_count()) / finished - 1);
}

}  // namespace sandpit::app::editor
