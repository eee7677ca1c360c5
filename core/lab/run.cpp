#include "sandpit/core/lab/run.hpp"

namespace sandpit::lab {

Run::Run(const Plan& plan, std::int64_t number) : plan_(plan), row_{number, plan.experiment.seed_of(number)} {
  for (const Value& value : plan.experiment.values_of(number)) row_.values.push_back(plain_text(value));
}

/// One that this run's scripts do not declare has no value.
std::vector<double> Run::metrics() {
  const std::vector<sim::MetricSpec>& own = timeline_->world().info().metrics;
  const std::vector<double> values = timeline_->world().metrics(timeline_->scratch());
  std::vector<double> listed;
  listed.reserve(plan_.metrics.size());
  for (const sim::MetricSpec& metric : plan_.metrics) {
    const auto found = std::ranges::find(own, metric.name, &sim::MetricSpec::name);
    listed.push_back(found != own.end() ? values[found - own.begin()] : metric.none.value_or(0));
  }
  return listed;
}

bool Run::is_over() {
  return row_.tick >= plan_.experiment.ticks ||
         (plan_.ending && plan_.ending->holds(timeline_->world(), timeline_->scratch()));
}

bool Run::advance(const sim::Timeline::Interrupt& interrupt) {
  try {
    if (!timeline_)
      timeline_ = std::make_unique<sim::Timeline>(plan_.experiment.document_of(row_.run), nullptr, 0);
    while (!is_over()) {
      timeline_->step();
      if (plan_.keeps_history) std::ranges::copy(metrics(), std::back_inserter(row_.history));
      ++row_.tick;
      if (interrupt()) return false;
    }
    std::vector<double> last = metrics();
    if (!std::ranges::all_of(last, [](double value) { return std::isfinite(value); }))
      throw std::runtime_error("a metric is not a number");
    row_.metrics = std::move(last);
    row_.hash = timeline_->world().hash();
  } catch (const std::exception& error) {
    row_.error = cat("failed: ", error.what());
    std::ranges::replace(row_.error, '\n', ' ');
  }
  return true;
}

}  // namespace sandpit::lab
