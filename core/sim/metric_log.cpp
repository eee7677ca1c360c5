#include "sandpit/core/sim/metric_log.hpp"

#include <algorithm>

namespace sandpit::sim {

void MetricLog::record(Tick tick, std::vector<double> values) {
  if (!wants(tick)) return;
  const auto place = std::ranges::lower_bound(samples_, tick, {}, &Sample::tick);
  if (place != samples_.end() && place->tick == tick) {
    place->values = std::move(values);
    return;
  }
  samples_.insert(place, {tick, std::move(values)});
  while (samples_.size() > capacity) {
    stride_ *= 2;
    std::erase_if(samples_, [this](const Sample& sample) { return !wants(sample.tick); });
  }
}

void MetricLog::forget_from(Tick tick) {
  samples_.erase(std::ranges::lower_bound(samples_, tick, {}, &Sample::tick), samples_.end());
  while (stride_ > 1 && tick / stride_ < static_cast<Tick>(capacity / 4)) stride_ /= 2;
}

}  // namespace sandpit::sim
