#include "sandpit/core/lab/sweep.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/lab/measures.hpp"
#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::lab {
namespace {

class Sweep {
 public:
  Sweep(const Experiment& experiment, const std::function<void(const Row&)>& take,
        const SweepOptions& options)
      : experiment_(experiment),
        take_(take),
        options_(options),
        ending_(ending_of(experiment)),
        metrics_(experiment.declared()->metrics),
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
      Row row = do_run(run, stop);
      lock.lock();
      if (stop.stop_requested()) return;
      place = std::move(row);
      hand_over();
    }
  }

  std::exception_ptr failure;

 private:
  /// One that this run's scripts do not declare has no value.
  std::vector<double> metrics_of(sim::Timeline& timeline) const {
    const std::vector<sim::MetricSpec>& own = timeline.world().info().metrics;
    const std::vector<double> values = timeline.world().metrics(timeline.scratch());
    std::vector<double> listed;
    listed.reserve(metrics_.size());
    for (const sim::MetricSpec& metric : metrics_) {
      const auto found = std::ranges::find(own, metric.name, &sim::MetricSpec::name);
      listed.push_back(found != own.end() ? values[found - own.begin()] : metric.none.value_or(0));
    }
    return listed;
  }

  Row do_run(std::int64_t run, const std::stop_token& stop) const {
    Row row{run, experiment_.seed_of(run)};
    for (const Value& value : experiment_.values_of(run)) row.values.push_back(plain_text(value));
    try {
      sim::Timeline timeline(experiment_.document_of(run), {}, 0);
      for (; row.tick < experiment_.ticks && !stop.stop_requested() &&
             !(ending_ && ending_->holds(timeline.world(), timeline.scratch()));
           ++row.tick) {
        timeline.step();
        if (options_.keeps_history) std::ranges::copy(metrics_of(timeline), std::back_inserter(row.history));
      }
      std::vector<double> metrics = metrics_of(timeline);
      if (!std::ranges::all_of(metrics, [](double value) { return std::isfinite(value); }))
        throw std::runtime_error("a metric is not a number");
      row.metrics = std::move(metrics);
      row.hash = timeline.world().hash();
    } catch (const std::exception& error) {
      row.error = cat("failed: ", error.what());
      std::ranges::replace(row.error, '\n', ' ');
    }
    return row;
  }

  void hand_over() {
    try {
      for (; !waiting_.empty() && waiting_.front(); waiting_.pop_front()) take_(*waiting_.front());
    } catch (...) {
      failure = std::current_exception();
      stopper_.request_stop();
    }
    room_.notify_all();
  }

  const Experiment& experiment_;
  const std::function<void(const Row&)>& take_;
  const SweepOptions& options_;
  std::optional<Condition> ending_;
  const std::vector<sim::MetricSpec> metrics_;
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
