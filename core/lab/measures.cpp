#include "sandpit/core/lab/measures.hpp"

#include "sandpit/core/io/file.hpp"

namespace sandpit::lab {
namespace {

/// One metric of one setting, over the seeds in which both it and the first setting have a value.
struct Pairing {
  Statistic first;
  Statistic own;
  Statistic difference;
};

std::string pairing_fields(const Pairing& pairing, Quantity quantity) {
  if (pairing.difference.count() == 0) return "0,,,,,";
  const std::optional<Interval> interval = pairing.difference.interval(quantity);
  return cat(pairing.difference.count(), ",", pairing.first.mean(), ",", pairing.own.mean(), ",",
             pairing.difference.mean(), ",", interval ? cat(interval->low, ",", interval->high) : ",");
}

}  // namespace

std::optional<Condition> ending_of(const Experiment& experiment) {
  Names conditions;
  if (!experiment.info().end_metric.empty()) conditions.push_back(experiment.info().end_metric);
  if (!experiment.stop_when.empty()) conditions.push_back(experiment.stop_when);
  if (conditions.empty()) return std::nullopt;
  return Condition(join(conditions, " or "), *experiment.declared());
}

CutOffs::CutOffs(const Experiment& experiment)
    : ending_(ending_of(experiment)),
      ticks_(experiment.ticks),
      has_own_end_(!experiment.info().end_metric.empty()) {}

void CutOffs::add(const Row& row) {
  ++runs_;
  if (ending_ && !row.failed() && !ending_->holds(row.tick, row.metrics)) ++count_;
}

std::string CutOffs::text() const {
  if (count_ == 0) return "";
  return cat(count_, " of ", runs_, " runs were cut off at tick ", ticks_,
             has_own_end_ ? ", before the scene was over." : ", before the condition held.");
}

std::string comparison_text(const Columns& columns, const Measures& measures, const std::vector<Row>& rows) {
  std::vector<const Row*> sorted;
  sorted.reserve(rows.size());
  for (const Row& row : rows) sorted.push_back(&row);
  std::ranges::sort(sorted, {}, &Row::run);
  std::map<std::int64_t, std::vector<double>> first_by_seed;
  std::vector<std::pair<Names, std::vector<Pairing>>> settings;
  for (const Row* row : sorted) {
    const std::vector<double> values = measures.values_of(*row);
    if (row->values == sorted.front()->values) {
      first_by_seed[row->seed] = values;
      continue;
    }
    if (settings.empty() || settings.back().first != row->values)
      settings.emplace_back(row->values, std::vector<Pairing>(values.size()));
    const auto first = first_by_seed.find(row->seed);
    for (std::size_t i = 0; first != first_by_seed.end() && i < values.size(); ++i) {
      if (std::isnan(values[i]) || std::isnan(first->second[i])) continue;
      Pairing& pairing = settings.back().second[i];
      pairing.first.add(first->second[i]);
      pairing.own.add(values[i]);
      pairing.difference.add(values[i] - first->second[i]);
    }
  }
  if (settings.empty()) throw InputError("a comparison takes two settings or more; vary something");
  std::string text = io::csv_fields(columns.params) + "metric,n,first,mean,difference,low,high\n";
  for (const auto& [values, pairings] : settings) {
    for (std::size_t i = 0; i < pairings.size(); ++i) {
      text +=
          cat(io::csv_fields(values), io::csv_field(i < columns.metrics.size() ? columns.metrics[i] : "tick"),
              ",", pairing_fields(pairings[i], measures.quantity_of_difference(i)), "\n");
    }
  }
  return text;
}

Measures guess_measures(const Columns& columns, const sim::Catalog& catalog) {
  const auto is_column_of = [](const sim::MetricSpec& metric, const std::string& column) {
    return column == metric.name || column == "final_" + metric.name;
  };
  Measures measures = Measures::undeclared(columns);
  for (const sim::SceneType* scene : catalog.scenes) {
    // An earlier release had fewer metrics, and scripts add more.
    const std::vector<sim::MetricSpec>& own = scene->info.metrics;
    const auto shared = static_cast<std::ptrdiff_t>(std::min(own.size(), columns.metrics.size()));
    if (shared == 0 || !std::equal(own.begin(), own.begin() + shared, columns.metrics.begin(), is_column_of))
      continue;
    for (std::ptrdiff_t i = 0; i < shared; ++i) {
      const sim::MetricSpec& told = measures.metrics[i];
      const bool is_replaced_by_a_script =
          !columns.metric_kinds().empty() &&
          (told.is_yes_or_no != own[i].is_yes_or_no || told.is_optional != own[i].can_be_missing());
      if (!is_replaced_by_a_script) measures.metrics[i] = own[i];
    }
    const Names present = names_of(measures.metrics);
    if (std::ranges::count(present, scene->info.end_metric) > 0)
      measures.ending = Condition(scene->info.end_metric, scene->info);
    break;
  }
  return measures;
}

}  // namespace sandpit::lab
