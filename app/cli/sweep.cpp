#include "sandpit/core/lab/sweep.hpp"

#include "app/base/log.hpp"
#include "app/cli/output_files.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/run_options.hpp"
#include "app/cli/sweep_options.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/lab/measures.hpp"
#include "sandpit/core/lab/results_file.hpp"
#include "sandpit/core/platform/output_file.hpp"

namespace sandpit::app::cli {
namespace {

struct Shard {
  std::int64_t number = 1;
  std::int64_t count = 1;

  /// Dealt out in turn, so that each shard gets some of every setting, slow ones included.
  bool has(std::int64_t run) const { return (run - 1) % count == number - 1; }
  std::int64_t size(std::int64_t runs) const { return (runs + count - number) / count; }
};

Shard shard_of(const Arguments& arguments) {
  if (!arguments.has("--shard")) return {};
  const auto parts = split(arguments.text("--shard"), '/');
  const Shard shard{parse_integer(parts.front()).value_or(0), parse_integer(parts.back()).value_or(0)};
  if (parts.size() != 2 || shard.number < 1 || shard.number > shard.count || shard.count > lab::max_runs)
    throw InputError(
        cat("--shard: expected I/N, with I from 1 to N, but found ", quote(arguments.text("--shard"))));
  return shard;
}

/// The file of --metrics. It is written as the runs end, because it can outgrow memory.
class HistoryFile {
 public:
  HistoryFile(const std::string& path, Names metrics) : metrics_(std::move(metrics)), file_(path) {
    file_.write(cat("run,tick,", join(metrics_, ","), "\n"));
  }

  void append(const lab::Row& row) {
    std::string lines;
    for (std::size_t i = 0; i < row.history.size(); ++i) {
      if (i % metrics_.size() == 0) lines += cat(row.run, ",", i / metrics_.size() + 1);
      lines += cat(",", lab::metric_field(row.history[i]), (i + 1) % metrics_.size() == 0 ? "\n" : "");
    }
    file_.write(lines);
  }

  void finish() { file_.finish(); }

 private:
  Names metrics_;
  platform::OutputFile file_;
};

/// As its file has it, so that the scripts of --script can be told from its own.
sim::Document scene_to_sweep(const Arguments& arguments, const sim::Catalog& catalog) {
  sim::Document document = load_document(arguments, catalog);
  if (!arguments.has("--script")) return document;
  try {
    Warnings given_before;
    return catalog.load_document(arguments.text("SCENE_OR_FILE"), given_before);
  } catch (const InputError&) {
    return document;  // It does not open without them, so they are used.
  }
}

lab::Experiment experiment_of(const Arguments& arguments, const sim::Catalog& catalog) {
  std::optional<lab::Experiment> given = load_experiment(arguments, catalog);
  if (given) {
    allow_saving_in_place(arguments);
  } else {
    given = {scene_to_sweep(arguments, catalog)};
    given->ticks = given->info().usual_ticks;
  }
  lab::Experiment experiment = with_options(arguments, catalog, *given);
  check_output_files(arguments);
  return experiment;
}

/// What is printed in place of the rows, if anything, and the warnings about them.
class Digest {
 public:
  Digest(const Arguments& arguments, const lab::Experiment& experiment)
      : summarises_(arguments.has("--summary")),
        compares_(arguments.has("--compare")),
        columns_(lab::Columns::of(experiment)),
        measures_(lab::Measures::of(experiment)),
        summary_(columns_, measures_),
        cut_offs_(experiment) {
    if (summarises_ && compares_) throw InputError("give --summary or --compare, not both");
    if (compares_ && experiment.run_count() == experiment.seeds)
      throw InputError("--compare takes two settings or more; give --vary");
  }

  bool replaces_rows() const { return summarises_ || compares_; }

  void add(const lab::Row& row) {
    cut_offs_.add(row);
    failures_.add(row);
    if (summarises_) summary_.add(row);
    if (!compares_) return;
    rows_.push_back(row);
    rows_.back().history = {};
  }

  /// Returns the exit code.
  int finish() const {
    if (summarises_) print(summary_.text());
    if (compares_) print(lab::comparison_text(columns_, measures_, rows_));
    if (cut_offs_.count() > 0) log::warning(cut_offs_.text());
    return report_failures(failures_);
  }

 private:
  bool summarises_;
  bool compares_;
  lab::Columns columns_;
  lab::Measures measures_;
  lab::Summary summary_;
  lab::CutOffs cut_offs_;
  lab::Failures failures_;
  std::vector<lab::Row> rows_;
};

int sweep(const Arguments& arguments, const sim::Catalog& catalog) {
  const lab::Experiment experiment = experiment_of(arguments, catalog);
  const Shard shard = shard_of(arguments);
  if (arguments.has("--save")) io::write_file(arguments.text("--save"), io::json_text(experiment.to_value()));
  const lab::Columns columns = lab::Columns::of(experiment);
  Digest digest(arguments, experiment);
  std::optional<lab::ResultsFile> file;
  std::vector<bool> is_done;
  std::int64_t left = shard.size(experiment.run_count());
  if (arguments.has("--out")) {
    const std::vector<lab::Row> rows = file.emplace(arguments.text("--out"), experiment).take_rows();
    if (!rows.empty() && arguments.has("--metrics"))
      throw InputError(cat("--metrics cannot resume, and ", arguments.text("--out"), " has ", rows.size(),
                           " rows already; leave it out, or give another --out"));
    is_done.resize(experiment.run_count() + 1);
    for (const lab::Row& row : rows) {
      is_done[row.run] = true;
      left -= shard.has(row.run) ? 1 : 0;
      digest.add(row);
    }
    if (!rows.empty())
      log::info(
          cat(arguments.text("--out"), " has ", rows.size(), " rows already; ", left, " are left to run."));
  } else if (!digest.replaces_rows()) {
    print(columns.header());
  }
  std::optional<HistoryFile> history;
  if (arguments.has("--metrics"))
    history.emplace(arguments.text("--metrics"), names_of(experiment.declared()->metrics));
  Progress progress(left);
  std::int64_t finished = 0;
  const auto take = [&](const lab::Row& row) {
    if (history) history->append(row);
    if (file) file->append(row);
    digest.add(row);
    if (!file && !digest.replaces_rows()) print(columns.line(row));
    progress.show(++finished);
  };
  lab::run_sweep(experiment, take,
                 {[&](std::int64_t run) { return shard.has(run) && (is_done.empty() || !is_done[run]); },
                  {},
                  history.has_value()});
  if (file) file->finish();
  const int exit_code = digest.finish();
  if (history && exit_code == done) history->finish();
  return exit_code;
}

}  // namespace

Command sweep_command() {
  std::vector<Option> options = experiment_options();
  options.insert(
      options.end(),
      {{"--out", "FILE",
        "Write the rows to FILE. If FILE holds rows of an interrupted sweep, only the missing runs are "
        "done."},
       {"--shard", "I/N",
        "Split the runs into N shards, and do only shard I. sandpit merge joins the results."},
       {"--summary", "",
        "Instead of the rows, print the mean, the 95% confidence interval and the number of runs for each "
        "combination of values."},
       {"--compare", "",
        "Instead of the rows, print how each combination of values differs from the first on the same seeds, "
        "with a 95% confidence interval."},
       {"--metrics", "FILE.csv", "Also write the metrics as CSV, with one row for each tick of each run."},
       {"--seek", "TICK", "Report each run at TICK, which may not be later than --ticks."},
       {"--save", "FILE", "Also save the experiment as JSON."}});
  return {"sweep",
          "Run a scene with many parameter values and seeds, and print a CSV row for each run. Exit 1 if all "
          "runs fail.",
          options,
          sweep,
          true,
          true};
}

}  // namespace sandpit::app::cli
