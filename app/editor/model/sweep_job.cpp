#include "app/editor/model/sweep_job.hpp"

#include "sandpit/core/lab/run.hpp"
#include "sandpit/core/lab/sweep.hpp"
#include "sandpit/core/platform/process.hpp"

namespace sandpit::app::editor {

struct SweepJob::Turns {
  explicit Turns(const lab::Experiment& experiment) : plan(experiment, false) {}

  lab::Run::Plan plan;
  std::optional<lab::Run> going;
  std::int64_t started = 0;
};

SweepJob::SweepJob(lab::Experiment experiment, Mailbox& mailbox)
    : experiment_(std::move(experiment)), results_{lab::Columns::of(experiment_)} {
  if (portable::has_threads) {
    thread_ = std::jthread([this, &mailbox](const std::stop_token& stop) { run_on_thread(mailbox, stop); });
    return;
  }
  experiment_.check();
  turns_ = std::make_shared<Turns>(experiment_);
  ask_for_turn(mailbox);
}

void SweepJob::run_on_thread(const Mailbox& mailbox, const std::stop_token& stop) {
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
}

void SweepJob::ask_for_turn(Mailbox& mailbox) {
  mailbox.send([this, &mailbox, watched = std::weak_ptr(turns_)] {
    constexpr double slice_seconds = 0.03;
    const std::shared_ptr<Turns> turns = watched.lock();
    if (!turns) return;
    const auto is_slice_over = [slice = Stopwatch()] { return slice.seconds() > slice_seconds; };
    while (!has_ended_ && !is_slice_over()) {
      if (!turns->going) turns->going.emplace(turns->plan, ++turns->started);
      if (!turns->going->advance(is_slice_over)) break;
      arrived_.push_back(turns->going->row());
      turns->going.reset();
      has_ended_ = turns->started == experiment_.run_count();
    }
    if (!has_ended_) ask_for_turn(mailbox);
  });
}

void SweepJob::cancel() {
  thread_.request_stop();
  if (turns_) has_ended_ = true;
}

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
