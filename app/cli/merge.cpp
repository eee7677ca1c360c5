#include "app/base/log.hpp"
#include "app/cli/output_files.hpp"
#include "app/cli/sweep_options.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/lab/measures.hpp"
#include "sandpit/core/lab/old_rows.hpp"

namespace sandpit::app::cli {
namespace {

void name_runs(const char* what, Names runs) {
  constexpr std::size_t most_named = 200;
  const std::size_t more = runs.size() - std::min(runs.size(), most_named);
  runs.resize(runs.size() - more);
  if (!runs.empty())
    log::error(cat(what, " runs: ", join(runs), more > 0 ? cat(", and ", more, " more") : ""));
}

/// Brings the shards to one version of the format, and joins them.
std::pair<lab::Merged, lab::Measures> merge_files(const Arguments& arguments, const sim::Catalog& catalog) {
  const Names files = arguments.all("FILES");
  std::vector<lab::Results> parts;
  for (const std::string& file : files) parts.push_back(load_results(file));
  std::optional<lab::Experiment> experiment;
  if (arguments.has("--experiment")) experiment = load_experiment(arguments, catalog, "--experiment");
  for (lab::Results& part : parts) {
    if (experiment) lab::migrate_rows(part, *experiment);
  }
  const Names doubtful = lab::migrate_rows(parts, catalog);
  lab::Merged merged = lab::merge(std::move(parts), files);
  const lab::Columns& columns = merged.results.columns;
  if (merged.results.rows.empty()) throw InputError(cat(join(files), ": there are no rows"));
  if (arguments.has("--experiment") &&
      (!experiment || lab::Columns::of(*experiment).under_rules_of(columns) != columns))
    throw InputError(cat("--experiment: the rows are not from ", arguments.text("--experiment")));
  if (!experiment && !doubtful.empty() && (arguments.has("--summary") || arguments.has("--compare")))
    throw InputError(cat(join(files), ": these rows are from an earlier release, in which the -1 of ",
                         join(doubtful),
                         " may stand for no value; give --experiment, which says whether it does"));
  lab::Measures measures =
      experiment ? lab::Measures::of(*experiment) : lab::guess_measures(columns, catalog);
  return {std::move(merged), std::move(measures)};
}

int merge(const Arguments& arguments, const sim::Catalog& catalog) {
  if (arguments.has("--summary") && arguments.has("--compare"))
    throw InputError("give --summary or --compare, not both");
  const auto [merged, measures] = merge_files(arguments, catalog);
  check_output_files(arguments);
  const bool is_whole = merged.missing.empty() && merged.doubled.empty();
  if (arguments.has("--out") && is_whole) io::write_file(arguments.text("--out"), merged.results.text());
  if (arguments.has("--summary")) {
    lab::Summary summary(merged.results.columns, measures);
    for (const lab::Row& row : merged.results.rows) summary.add(row);
    print(summary.text());
  } else if (arguments.has("--compare")) {
    print(lab::comparison_text(merged.results.columns, measures, merged.results.rows));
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
  lab::Failures failures;
  for (const lab::Row& row : merged.results.rows) failures.add(row);
  const int code = report_failures(failures);
  return is_whole ? code : check_failed;
}

}  // namespace

Command merge_command() {
  return {"merge",
          "Join the shards of a sweep into one CSV. Exit 1 if runs are missing or duplicated, or if all runs "
          "failed.",
          {{"FILES", "", "The CSV files that sandpit sweep --shard wrote.", true, true},
           {"--out", "FILE", "Write the rows to FILE, provided that no run is missing or duplicated."},
           {"--summary", "",
            "Instead of the rows, print the mean, the 95% confidence interval and the number of runs for "
            "each combination of values."},
           {"--compare", "",
            "Instead of the rows, print how each combination of values differs from the first on the same "
            "seeds, with a 95% confidence interval."},
           {"--experiment", "FILE",
            "The experiment that produced the rows. It supplies the end condition, and is needed to "
            "summarise some rows from earlier releases."}},
          merge};
}

}  // namespace sandpit::app::cli
