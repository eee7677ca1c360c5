#include "sandpit/core/lab/sweep.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/lab/run.hpp"

namespace sandpit::lab {
namespace {

class Sweep {
 public:
  Sweep(const Experiment& experiment, const std::function<void(const Row&)>& take,
        const SweepOptions& options)
      : take_(take),
        options_(options),
        plan_(experiment, options.keeps_history),
        last_run_(experiment.run_count()) {}

  void work() {
    const compute::OneThread alone;
    std::unique_lock lock(mutex_);
    const std::stop_token stop = stopper_.get_token();
    while (room_.wait(lock, stop, [this] { return waiting_.size() < most_waiting_; }) &&
           !stop.stop_requested()) {
      while (next_run_ <= last_run_ && options_.wants && !options_.wants(next_run_)) ++next_run_;
      if (next_run_ > last_run_) return;
      const std::int64_t run = next_run_++;
      std::optional<Row>& place = waiting_.emplace_back();
      lock.unlock();
      Run going(plan_, run);
      try {
        const Interruption interruption([&stop] { return stop.stop_requested(); });
        going.advance([&stop] { return stop.stop_requested(); });
      } catch (const Interrupted&) {
        return;
      }
      lock.lock();
      if (stop.stop_requested()) return;
      place = going.row();
      hand_over();
    }
  }

  std::exception_ptr failure;

 private:
  void hand_over() {
    try {
      for (; !waiting_.empty() && waiting_.front(); waiting_.pop_front()) take_(*waiting_.front());
    } catch (...) {
      failure = std::current_exception();
      stopper_.request_stop();
    }
    room_.notify_all();
  }

  const std::function<void(const Row&)>& take_;
  const SweepOptions& options_;
  const Run::Plan plan_;
  std::int64_t last_run_;
  /// Rows that are held up behind one slow run.
  std::size_t most_waiting_ = options_.keeps_history ? std::size_t{4} * compute::threads() : 1024;
  std::mutex mutex_;
  std::condition_variable_any room_;
  std::int64_t next_run_ = 1;
  std::deque<std::optional<Row>> waiting_;
  std::stop_source stopper_;
  std::stop_callback<std::function<void()>> passes_on_stop_{
      options_.stop, std::function<void()>([this] { stopper_.request_stop(); })};
};

}  // namespace

void run_sweep(const Experiment& experiment, const std::function<void(const Row&)>& take,
               const SweepOptions& options) {
  experiment.check();
  Sweep sweep(experiment, take, options);
  {
    std::vector<std::jthread> helpers(std::min<std::int64_t>(compute::threads(), experiment.run_count()) - 1);
    for (std::jthread& helper : helpers) helper = std::jthread([&sweep] { sweep.work(); });
    sweep.work();
  }
  if (sweep.failure) std::rethrow_exception(sweep.failure);
}

}  // namespace sandpit::lab
