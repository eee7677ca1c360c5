#include "app/editor/model/plot.hpp"

namespace sandpit::app::editor {

std::vector<double> Plot::read(sim::Timeline& timeline, const sim::SceneInfo& info, double milliseconds) {
  if (!std::ranges::equal(names_, info.metrics, {}, {}, &sim::MetricSpec::name)) {
    names_ = names_of(info.metrics);
    log = {};
  }
  std::vector<double> values(names_.size(), sim::no_value);
  fault_.reset();
  try {
    values = timeline.world().metrics_named(names_, timeline.scratch());
  } catch (const ScriptError& error) {
    fault_ = error.fault;
  }
  values.push_back(milliseconds);
  return values;
}

std::vector<sim::MetricLog::Sample> plot_of_recording(const sim::Tape& tape, const sim::SceneInfo& own,
                                                      const sim::SceneInfo& shown) {
  std::vector<std::size_t> places;
  places.reserve(shown.metrics.size());
  for (const sim::MetricSpec& metric : shown.metrics) {
    const auto found = std::ranges::find(own.metrics, metric.name, &sim::MetricSpec::name);
    places.push_back(found != own.metrics.end() ? found - own.metrics.begin() : SIZE_MAX);
  }
  std::vector<sim::MetricLog::Sample> samples = tape.metric_samples();
  for (sim::MetricLog::Sample& sample : samples) {
    const std::vector<double> given = std::exchange(sample.values, {});
    sample.values.reserve(places.size());
    for (const std::size_t place : places)
      sample.values.push_back(place < given.size() ? given[place] : std::nan(""));
  }
  return samples;
}

}  // namespace sandpit::app::editor
