#include "app/editor/model/sweep_job.hpp"

#include "sandpit/core/lab/run.hpp"
#include "sandpit/core/lab/sweep.hpp"
#include "sandpit/core/lab/unused.hpp"
#include "sandpit/core/platform/process.hpp"

namespace sandpit::app::editor {

struct SweepJob::Turns {
  explicit Turns(const lab::Experiment& experiment) : plan(experiment, false) {}

  lab::Run::Plan plan;
  std::optional<lab::Run> going;
  std::int64_t started = 0;
};

SweepJob::SweepJob(lab::Experiment experiment, Mailbox& mailbox)
    : mailbox_(mailbox), experiment_(std::move(experiment)), results_{lab::Columns::of(experiment_)} {
  resume();
}

SweepJob::SweepJob(lab::Experiment experiment, lab::Results so_far, Mailbox& mailbox)
    : mailbox_(mailbox),
      experiment_(std::move(experiment)),
      results_{lab::Columns::of(experiment_), std::move(so_far.rows)} {
  const bool has_same_columns =
      so_far.columns.params == results_.columns.params && so_far.columns.metrics == results_.columns.metrics;
  if (!has_same_columns || std::ssize(results_.rows) > experiment_.run_count())
    throw InputError("the rows are not those of the experiment");
}

void SweepJob::resume() {
  if (!can_resume()) return;
  if (thread_.joinable()) thread_.join();
  if (!portable::has_threads) {
    experiment_.check();
    lab::refuse_unused_code(experiment_);
  }
  runs_before_ = std::ssize(results_.rows);
  is_running_ = true;
  has_ended_ = false;
  watch_.restart();
  if (portable::has_threads) {
    thread_ = std::jthread([this](const std::stop_token& stop) { run_on_thread(stop); });
    return;
  }
  turns_ = std::make_shared<Turns>(experiment_);
  turns_->started = runs_before_;
  ask_for_turn();
}

void SweepJob::run_on_thread(const std::stop_token& stop) {
  platform::lower_thread_priority();  // The window comes first.
  Stopwatch since_waking;
  const auto take = [&](const lab::Row& row) {
    const std::lock_guard lock(mutex_);
    arrived_.push_back(row);
    if (since_waking.seconds() < 0.1) return;
    since_waking.restart();
    mailbox_.wake();
  };
  const auto is_missing = [this](std::int64_t run) { return run > runs_before_; };
  attempt([&] {
    lab::refuse_unused_code(experiment_);
    lab::run_sweep(experiment_, take, {.wants = is_missing, .stop = stop});
  });
  const std::lock_guard lock(mutex_);
  has_ended_ = true;
  mailbox_.wake();
}

void SweepJob::ask_for_turn() {
  mailbox_.send([this, watched = std::weak_ptr(turns_)] {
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
    if (!has_ended_) ask_for_turn();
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
  const std::int64_t finished = std::ssize(results_.rows) - runs_before_;
  if (finished == 0) return std::nullopt;
  const std::int64_t left = experiment_.run_count() - std::ssize(results_.rows);
  return watch_.seconds() * static_cast<double>(left) / static_cast<double>(finished);
}

}  // namespace sandpit::app::editor
