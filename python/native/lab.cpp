#include <future>

#include "python/native/scene.hpp"
#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/lab/measures.hpp"
#include "sandpit/core/lab/sweep.hpp"
#include "sandpit/core/lab/unused.hpp"
#include "scenes/scenes.hpp"

namespace sandpit::python {
namespace {

lab::Experiment experiment_from(const Value& file, const std::string& path) {
  Warnings warnings;
  lab::Experiment experiment = lab::Experiment::from_value(file, scenes::catalog(), warnings, path);
  warn_of(warnings);
  return experiment;
}

std::string text_of_usable(const lab::Experiment& experiment) {
  lab::refuse_unused_code(experiment);
  return io::json_text(experiment.to_value());
}

/// Both return a file's text that needs no other file.
std::string checked_experiment(const std::string& text) {
  return text_of_usable(experiment_from(io::parse_json(text), ""));
}

std::string loaded_experiment(const std::string& file_or_name) {
  sim::Source source = sim::read_source(file_or_name, "experiment", scenes::catalog().experiments);
  return at_place(source.name, [&source] {
    return text_of_usable(
        experiment_from(io::parse_json(io::decode_text(std::move(source.bytes))), source.name));
  });
}

/// On threads of its own, so that this one can hear Ctrl+C.
std::vector<lab::Row> rows_of(const lab::Experiment& experiment, std::int64_t shard, std::int64_t shards,
                              bool is_alone) {
  if (shard < 1 || shard > shards) throw InputError("shard: expected (i, n), with i from 1 to n");
  const nb::gil_scoped_release unlocked;
  std::vector<lab::Row> rows;
  const std::stop_source stopper;
  const lab::SweepOptions options{[=](std::int64_t run) { return (run - 1) % shards == shard - 1; },
                                  stopper.get_token()};
  std::future<void> sweep = std::async(std::launch::async, [&] {
    std::optional<compute::OneThread> alone;
    if (is_alone) alone.emplace();
    lab::run_sweep(experiment, [&rows](const lab::Row& row) { rows.push_back(row); }, options);
  });
  try {
    Patience patience;
    while (sweep.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) patience.check();
  } catch (...) {
    std::stop_source(stopper).request_stop();
    throw;
  }
  sweep.get();
  return rows;
}

/// {column: list}, with null for a metric that has no value.
Value columns_of(const lab::Experiment& experiment, const std::vector<lab::Row>& rows) {
  const lab::Columns titles = lab::Columns::of(experiment);
  const lab::Measures measures = lab::Measures::of(experiment);
  Value::Object columns;
  for (const Names& names :
       {Names{"run", "seed"}, titles.params, Names{"tick", "hash"}, titles.metrics, Names{"error"}}) {
    for (const std::string& name : names) columns.emplace_back(name, Value::Array());
  }
  for (const lab::Row& row : rows) {
    Value::Array cells{row.run, row.seed};
    std::ranges::copy(experiment.values_of(row.run), std::back_inserter(cells));
    cells.insert(cells.end(), {row.tick, row.failed() ? "" : hex_text(row.hash)});
    const std::vector<double> values = measures.values_of(row);
    for (std::size_t i = 0; i < titles.metrics.size(); ++i)
      cells.push_back(std::isnan(values[i]) ? Value() : Value(values[i]));
    cells.emplace_back(row.error);
    for (std::size_t i = 0; i < cells.size(); ++i) columns[i].second.push(std::move(cells[i]));
  }
  return Value::Object{{"columns", columns}, {"metrics", Value(titles.metrics)}};
}

/// JSON for "rows", and CSV for "summary" and "comparison". A "job" is rows on one thread and with no
/// warning, since an executor shares out the cores.
std::string run_experiment(const std::string& text, const std::string& output, std::int64_t shard,
                           std::int64_t shards) {
  const lab::Experiment experiment = experiment_from(io::parse_json(text), "");
  if (output == "comparison" && experiment.run_count() == experiment.seeds)
    throw InputError("a comparison takes two settings or more; vary something");
  const std::vector<lab::Row> rows = rows_of(experiment, shard, shards, output == "job");
  if (output == "job") return io::json_line(columns_of(experiment, rows));
  const lab::Columns columns = lab::Columns::of(experiment);
  const lab::Measures measures = lab::Measures::of(experiment);
  lab::CutOffs cut_offs(experiment);
  lab::Failures failures;
  lab::Summary summary(columns, measures);
  for (const lab::Row& row : rows) {
    cut_offs.add(row);
    failures.add(row);
    summary.add(row);
  }
  if (cut_offs.count() > 0) warn_of({cut_offs.text()});
  if (!failures.text().empty()) warn_of({failures.text()});
  if (output == "summary") return summary.text();
  return output == "comparison" ? lab::comparison_text(columns, measures, rows)
                                : io::json_line(columns_of(experiment, rows));
}

Draft draft_of_run(const std::string& text, std::int64_t run) {
  const lab::Experiment experiment = experiment_from(io::parse_json(text), "");
  at_place("run", [&] { Value(run).as_integer(1, experiment.run_count()); });
  return {experiment.document_of(run)};
}

}  // namespace

void bind_lab(nb::module_& module) {
  module.def("checked_experiment", checked_experiment);
  module.def("loaded_experiment", loaded_experiment);
  module.def("run_experiment", run_experiment);
  module.def("run_count",
             [](const std::string& text) { return experiment_from(io::parse_json(text), "").run_count(); });
  module.def("draft_of_run", draft_of_run);
  module.def("write_file",
             [](const std::string& path, const std::string& text) { io::write_file(path, text); });
}

}  // namespace sandpit::python
