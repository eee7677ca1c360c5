#include "app/base/log.hpp"
#include "app/cli/sweep_options.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/lab/measures.hpp"

namespace sandpit::app::cli {
namespace {

void name_runs(const char* what, Names runs) {
  constexpr std::size_t most_named = 200;
  const std::size_t more = runs.size() - std::min(runs.size(), most_named);
  runs.resize(runs.size() - more);
  if (!runs.empty())
    log::error(cat(what, " runs: ", join(runs), more > 0 ? cat(", and ", more, " more") : ""));
}

lab::Measures measures_of(const Arguments& arguments, const sim::Catalog& catalog,
                          const lab::Results& results) {
  if (arguments.has("--experiment")) {
    const std::optional<lab::Experiment> experiment = load_experiment(arguments, catalog, "--experiment");
    if (!experiment || lab::Columns::of(*experiment) != results.columns)
      throw InputError(cat("--experiment: the rows are not from ", arguments.text("--experiment")));
    return lab::Measures::of(*experiment);
  }
  lab::Measures measures = lab::guess_measures(results.columns, catalog);
  for (std::size_t i = 0; i < measures.metrics.size(); ++i) {
    const auto has_minus_one = [i](const lab::Row& row) { return !row.failed() && row.metrics[i] == -1; };
    if (measures.metrics[i].help.empty() && std::ranges::any_of(results.rows, has_minus_one))
      log::warning(cat("The -1 of ", quote(results.columns.metrics[i]),
                       " is averaged as a number. If it stands for no value, give --experiment."));
  }
  return measures;
}

int merge(const Arguments& arguments, const sim::Catalog& catalog) {
  if (arguments.has("--summary") && arguments.has("--compare"))
    throw InputError("give --summary or --compare, not both");
  const Names files = arguments.all("FILES");
  std::vector<lab::Results> parts;
  for (const std::string& file : files) parts.push_back(load_results(file));
  const lab::Merged merged = lab::merge(std::move(parts), files);
  if (merged.results.rows.empty()) throw InputError(cat(join(files), ": there are no rows"));
  const bool is_whole = merged.missing.empty() && merged.doubled.empty();
  if (arguments.has("--out") && is_whole) io::write_file(arguments.text("--out"), merged.results.text());
  if (arguments.has("--summary")) {
    lab::Summary summary(merged.results.columns, measures_of(arguments, catalog, merged.results));
    for (const lab::Row& row : merged.results.rows) summary.add(row);
    print(summary.text());
  } else if (arguments.has("--compare")) {
    print(lab::comparison_text(merged.results.columns, measures_of(arguments, catalog, merged.results),
                               merged.results.rows));
  } else if (!arguments.has("--out")) {
    print(merged.results.text());
  }
  Names missing;
  Names doubled;
  for (const auto& [first, last] : merged.missing)
    missing.push_back(first == last ? cat(first) : cat(first, "-", last));
  for (const std::int64_t run : merged.doubled) doubled.push_back(cat(run));
  name_runs("missing", missing);
  name_runs("doubled", doubled);
  return is_whole ? done : check_failed;
}

}  // namespace

Command merge_command() {
  return {
      "merge",
      "Join the shards of a sweep, in order. Exit 1, naming them, if runs are missing or doubled.",
      {{"FILES", "", "The shards' CSV files.", true, true},
       {"--out", "FILE", "Write the rows there, if they are complete."},
       {"--summary", "", "Print each setting's mean, 95% interval and n, and not the rows."},
       {"--compare", "",
        "Print each setting's difference from the first, seed by seed, with its 95% interval."},
       {"--experiment", "FILE", "For those two: it says which of its scripts' metrics can have no value."}},
      merge};
}

}  // namespace sandpit::app::cli
