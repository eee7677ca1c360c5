#include "app/editor/model/plot.hpp"

namespace sandpit::app::editor {

std::vector<double> Plot::read(sim::Timeline& timeline, const sim::SceneInfo& info, double milliseconds) {
  if (!std::ranges::equal(names_, info.metrics, {}, {}, &sim::MetricSpec::name)) {
    names_ = names_of(info.metrics);
    log = {};
  }
  std::vector<double> values(names_.size());
  fault_.reset();
  try {
    values = timeline.world().metrics_named(names_, timeline.scratch());
    sim::blank_missing(info.metrics, values);
  } catch (const ScriptError& error) {
    fault_ = error.fault;
  }
  values.push_back(milliseconds);
  return values;
}

}  // namespace sandpit::app::editor
