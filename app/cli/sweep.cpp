#include "sandpit/core/lab/sweep.hpp"

#include "app/base/log.hpp"
#include "app/cli/output_files.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/run_options.hpp"
#include "app/cli/sweep_options.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/lab/results_file.hpp"
#include "sandpit/core/platform/files.hpp"
#include "sandpit/core/sim/work.hpp"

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
  HistoryFile(const std::string& path, Names metrics)
      : metrics_(std::move(metrics)), file_(path, platform::File::Mode::overwrite) {
    file_.write(cat("run,tick,", join(metrics_, ","), "\n"));
  }

  void append(const lab::Row& row) {
    std::string lines;
    for (std::size_t i = 0; i < row.history.size(); ++i) {
      if (i % metrics_.size() == 0) lines += cat(row.run, ",", i / metrics_.size() + 1);
      lines += cat(",", row.history[i], (i + 1) % metrics_.size() == 0 ? "\n" : "");
    }
    file_.write(lines);
  }

 private:
  Names metrics_;
  platform::File file_;
};

lab::Experiment experiment_of(const Arguments& arguments, const sim::Catalog& catalog) {
  std::optional<lab::Experiment> loaded = load_experiment(arguments, catalog);
  check_output_files(arguments, loaded.has_value());
  lab::Experiment experiment =
      loaded ? std::move(*loaded) : lab::Experiment{load_document(arguments, catalog)};
  if (!loaded) arguments.text("--ticks");  // After reading the scene, whose faults come first.
  sim::Document& scene = experiment.scene;
  if (scene.tick > 0)
    log::warning(cat("The scene was saved at tick ", scene.tick,
                     ", but each run starts at tick 0 with its own seed, and plays the file's events."));
  for (const auto& edit : sim::newest_code_after(scene.events, 0)) {
    log::warning(cat("The ", edit->spec->name, " ", edit->field(edit->spec->subject_field).describe(),
                     " is edited at tick ", edit->tick,
                     ", so each run uses its older form until then. To use the newest throughout, restart "
                     "the scene in the editor and save it."));
  }
  scene.tick = 0;
  scene.saved = {};
  for (sim::Event& event : apply_run_options(arguments, catalog, scene)) scene.insert(std::move(event));
  // The command line's take the place of the file's.
  std::vector<lab::Axis> axes;
  for (const std::string& assignment : arguments.all("--vary")) {
    at_place("--vary", [&] {
      const auto [name, values] = split_assignment(assignment);
      axes.push_back(lab::Axis::parse(*experiment.declared(), name, values));
    });
    std::erase_if(experiment.axes, [&axes](const lab::Axis& axis) { return axis.name == axes.back().name; });
  }
  experiment.axes.insert(experiment.axes.end(), axes.begin(), axes.end());
  experiment.seeds = arguments.integer("--seeds", experiment.seeds, 1, lab::max_runs);
  experiment.first_seed = arguments.integer("--seed", experiment.first_seed, 0, sim::max_seed);
  experiment.ticks = arguments.integer("--ticks", experiment.ticks, 0, sim::max_tick);
  experiment.ticks = arguments.integer("--seek", experiment.ticks, 0, experiment.ticks);
  if (arguments.has("--stop-when")) experiment.stop_when = arguments.text("--stop-when");
  if (arguments.has("--generate"))
    experiment.maps =
        at_place("--generate", [&] { return lab::parse_generator(arguments.text("--generate")); });
  experiment.check();
  const auto warning =
      experiment.maps
          ? sim::partial_map_warning(experiment.info(), {experiment.maps->width, experiment.maps->height})
          : sim::partial_map_warning(scene);
  if (warning) log::warning(*warning);
  return experiment;
}

int sweep(const Arguments& arguments, const sim::Catalog& catalog) {
  const lab::Experiment experiment = experiment_of(arguments, catalog);
  const Shard shard = shard_of(arguments);
  if (arguments.has("--save")) io::write_file(arguments.text("--save"), io::json_text(experiment.to_value()));
  const lab::Columns columns = lab::Columns::of(experiment);
  const bool summarises = arguments.has("--summary");
  lab::Summary summary(columns);
  std::optional<lab::ResultsFile> file;
  std::vector<bool> is_done;
  std::int64_t left = shard.size(experiment.run_count());
  if (arguments.has("--out")) {
    const std::vector<lab::Row> rows = file.emplace(arguments.text("--out"), columns).take_rows();
    if (!rows.empty() && arguments.has("--metrics"))
      throw InputError(cat("--metrics cannot resume, and ", arguments.text("--out"), " has ", rows.size(),
                           " rows already; leave it out, or give another --out"));
    is_done.resize(experiment.run_count() + 1);
    for (const lab::Row& row : rows) {
      is_done[row.run] = true;
      left -= shard.has(row.run) ? 1 : 0;
      if (summarises) summary.add(row);
    }
    if (!rows.empty())
      log::info(
          cat(arguments.text("--out"), " has ", rows.size(), " rows already; ", left, " are left to run."));
  } else if (!summarises) {
    print(columns.header());
  }
  std::optional<HistoryFile> history;
  if (arguments.has("--metrics"))
    history.emplace(arguments.text("--metrics"), names_of(experiment.declared()->metrics));
  Progress progress(left);
  std::int64_t finished = 0;
  std::int64_t failed = 0;
  const auto take = [&](const lab::Row& row) {
    if (history) history->append(row);
    if (file) file->append(row);
    if (summarises) summary.add(row);
    if (!file && !summarises) print(columns.line(row));
    if (row.failed() && failed++ == 0) log::warning(cat("Run ", row.run, " ", row.error));
    progress.show(++finished);
  };
  lab::run_sweep(experiment, take,
                 {[&](std::int64_t run) { return shard.has(run) && (is_done.empty() || !is_done[run]); },
                  {},
                  history.has_value()});
  if (file) file->finish();
  if (summarises) print(summary.text());
  if (failed > 0) log::warning(cat(failed, " of ", finished, " runs failed; the error column says why."));
  return done;
}

}  // namespace

Command sweep_command() {
  std::vector<Option> options = run_options();
  options[0].help = "A scene's name or file, or an experiment's name or file. Options change what it holds.";
  std::ranges::find(options, "--seed", &Option::name)->help = "The first seed. Default: 1.";
  std::ranges::find(options, "--threads", &Option::name)->help =
      "Do at most N runs at once. The rows are the same.";
  options.insert(
      options.begin() + 1,
      {{"--vary", "NAME=A,B,C|NAME=LO:HI:STEP", "A parameter and its values. May be repeated.", false, true},
       {"--seeds", "N", "Run each setting with seeds 1 to N. Default: 1."},
       {"--ticks", "N", "End each run at tick N, unless the scene is over sooner."}});
  options.insert(
      options.end(),
      {{"--stop-when", "CONDITION", R"(Also end a run on a condition, such as "caught or sightings > 3".)"},
       {"--generate", "KIND[:WxH]", "Give each seed its own map: rooms, maze, caves or scatter."},
       {"--out", "FILE", "Write the rows there. If it has some of them, do only the rest."},
       {"--shard", "I/N", "Do only the I-th of N shares; see sandpit merge."},
       {"--summary", "", "Print each setting's mean, 95% interval and n, and not the rows."},
       {"--metrics", "FILE.csv", "Also write the metrics, a row for each tick of each run."},
       {"--seek", "TICK", "Report each run at TICK, which is at most its last."},
       {"--save", "FILE", "Also save the experiment as JSON."}});
  return {"sweep", "Run a scene over parameter values and seeds, and print a CSV row for each run.",
          options, sweep,
          true,    true};
}

}  // namespace sandpit::app::cli
