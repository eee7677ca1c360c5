#include "app/cli/sweep_options.hpp"

#include "app/base/log.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/run_options.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/lab/old_rows.hpp"
#include "sandpit/core/lab/sweep.hpp"
#include "sandpit/core/lab/unused.hpp"
#include "sandpit/core/lab/variants.hpp"
#include "sandpit/core/record/recording.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::cli {

std::optional<lab::Experiment> load_experiment(const Arguments& arguments, const sim::Catalog& catalog,
                                               const char* option) {
  const std::string& name = arguments.text(option);
  const bool is_builtin = std::ranges::count(catalog.experiments, name, &sim::BuiltinFile::name) > 0;
  if (std::ranges::count(catalog.scene_names(), name) > 0 || !(is_builtin || io::is_regular_file(name)))
    return std::nullopt;
  if (record::is_recording(name)) return std::nullopt;
  sim::Source source = sim::read_source(name, "experiment", catalog.experiments);
  Warnings warnings;
  auto experiment = at_place(name, warnings, [&]() -> std::optional<lab::Experiment> {
    const std::string text = io::decode_text(std::move(source.bytes));
    const Value file = io::looks_like_json(text) ? io::parse_json(text) : Value();
    if (io::format_of(file) != lab::experiment_format) return std::nullopt;
    return lab::Experiment::from_value(file, catalog, warnings, name);
  });
  log::warnings(warnings);
  return experiment;
}

namespace {

/// The axes that options give one value.
Names fixed_by_options(const Arguments& arguments) {
  Names fixed;
  for (const char* whole : {"preset", "map"}) {
    if (arguments.has(cat("--", whole))) fixed.emplace_back(whole);
  }
  for (const auto& [option, kind] :
       {std::pair("--set", ""), std::pair("--tree", "tree:"), std::pair("--script", "script:"),
        std::pair("--network", "network:"), std::pair("--policy", "network:")}) {
    for (const std::string& assignment : arguments.all(option))
      fixed.push_back(cat(kind, trim(std::string_view(assignment).substr(0, assignment.find('=')))));
  }
  return fixed;
}

/// The experiment with only the code that it or its preset has, to tell what the options have added.
lab::Experiment without_given_code(const Arguments& arguments, const sim::Catalog& catalog,
                                   lab::Experiment experiment) {
  if (arguments.has("--preset"))
    experiment.scene =
        experiment.scene.with(catalog.preset_override(*experiment.scene.scene, arguments.text("--preset")));
  return experiment;
}

/// Whether it gives a tree, a script or a network, and does not remove one.
bool hands_in_code(const sim::Event& event) {
  if (!event.spec->is_code && event.spec->name != sim::SetNetwork::name) return false;
  const char* content = event.spec->name == sim::SetScript::name ? "source" : event.spec->name.c_str();
  return !event.field(content).is_null();
}

void add_event(sim::Document& scene, sim::Event event) {
  if (event.spec->is_code && event.tick > 0)
    throw InputError(cat(
        "--event: each run has its trees and scripts from tick 0, so one cannot come at tick ", event.tick));
  scene.insert(std::move(event));
}

}  // namespace

std::vector<Option> experiment_options() {
  std::vector<Option> options = run_options();
  options[0].help = "The name or file of a scene or an experiment. The other options override its contents.";
  std::ranges::find(options, "--seed", &Option::name)->help = "The first seed. Default: 1.";
  std::ranges::find(options, "--threads", &Option::name)->help =
      "Do at most N runs at once. The results do not depend on N.";
  options.insert(options.begin() + 1,
                 {{"--vary", "NAME=A,B,C|NAME=LO:HI:STEP",
                   "Try each of these values for a parameter. NAME can also be preset, map, tree:NAME, "
                   "script:NAME or network:NAME, with names or files as values. May be repeated.",
                   false, true},
                  {"--seeds", "N", "Run each combination of values with N consecutive seeds. Default: 1."},
                  {"--ticks", "N",
                   "End each run at tick N, unless the scene ends sooner. Default: the usual_ticks that "
                   "sandpit list SCENE shows."}});
  options.insert(options.end(), {{"--stop-when", "CONDITION",
                                  R"(Also end a run on a condition, such as "caught or sightings > 3".)"},
                                 {"--generate", "KIND[:WxH]",
                                  "Generate a new map for each seed. KIND is rooms, maze, caves or scatter, "
                                  "and WxH is the size in cells."}});
  return options;
}

lab::Experiment with_options(const Arguments& arguments, const sim::Catalog& catalog,
                             const lab::Experiment& original) {
  lab::Experiment experiment = original;
  sim::Document& scene = experiment.scene;
  scene = scene.with({.restarts = true});
  const lab::Experiment restarted = experiment;
  const Names fixed = fixed_by_options(arguments);
  Names given = fixed;
  for (sim::Event& event : apply_run_options(arguments, catalog, scene)) {
    if (hands_in_code(event)) given.push_back(cat(event.spec->name, ":", event.field("name").as_text()));
    add_event(scene, std::move(event));
  }
  // The command line's take the place of the file's.
  std::erase_if(experiment.axes, [&fixed](const lab::Axis& axis) {
    return std::ranges::find(fixed, axis.name) != fixed.end();
  });
  Names varied;
  Warnings warnings;
  for (const std::string& assignment : arguments.all("--vary")) {
    at_place("--vary", [&] {
      const auto [name, values] = split_assignment(assignment);
      if (std::ranges::count(varied, name) > 0) throw InputError(cat(name, " is varied twice"));
      if (std::ranges::count(fixed, name) > 0)
        throw InputError(cat(name, " is also given by an option of its own; give it or vary it, not both"));
      varied.push_back(name);
      std::erase_if(experiment.axes, [&varied](const lab::Axis& axis) { return axis.name == varied.back(); });
      experiment.axes.push_back(
          lab::read_axis(experiment.first_variant(), catalog, name, values, "", warnings));
    });
  }
  log::warnings(warnings);
  experiment.seeds = arguments.integer("--seeds", experiment.seeds, 1, lab::max_runs);
  experiment.first_seed = arguments.integer("--seed", experiment.first_seed, 0, sim::max_seed);
  experiment.ticks = arguments.integer("--ticks", experiment.ticks, 0, sim::max_tick);
  experiment.ticks = arguments.integer("--seek", experiment.ticks, 0, experiment.ticks);
  if (arguments.has("--stop-when")) experiment.stop_when = arguments.text("--stop-when");
  if (arguments.has("--map") && arguments.has("--generate"))
    throw InputError("give --map or --generate, not both");
  if (arguments.has("--map")) experiment.maps.reset();
  if (arguments.has("--generate"))
    experiment.maps =
        at_place("--generate", [&] { return lab::parse_generator(arguments.text("--generate")); });
  experiment.check();
  lab::refuse_unused_code(experiment, without_given_code(arguments, catalog, restarted), given);
  const auto warning =
      experiment.maps
          ? sim::partial_map_warning(experiment.info(), {experiment.maps->width, experiment.maps->height})
          : sim::partial_map_warning(scene);
  if (warning) log::warning(*warning);
  return experiment;
}

std::vector<lab::Row> run_all(const lab::Experiment& experiment) {
  std::vector<lab::Row> rows;
  Progress progress(experiment.run_count());
  lab::run_sweep(experiment, [&](const lab::Row& row) { progress.show(rows.emplace_back(row).run); });
  return rows;
}

int report_failures(const lab::Failures& failures) {
  if (failures.are_all()) {
    log::error(failures.text());
    return check_failed;
  }
  if (!failures.text().empty()) log::warning(failures.text());
  return done;
}

lab::Results load_results(const std::string& path) {
  std::string bytes = io::read_file(path);
  return at_place(path, [&] { return lab::Results::parse(lab::Results::decode(std::move(bytes))); });
}

std::vector<Option> chart_options() {
  return {
      {"--results", "FILE.csv", "For a chart: plot the rows in this file instead of running the experiment."},
      {"--metric", "NAME", "For a chart: the metric to plot."},
      {"--relative", "",
       "For a chart: plot the percentage by which each run exceeds the first combination of values on the "
       "same seed."},
      {"--difference", "",
       "For a chart: plot the difference between each run and the first combination of values on the same "
       "seed."},
      {"--lines", "",
       "For a chart of two varied parameters: draw a line for each value of the second, instead of a heat "
       "map."},
      {"--histogram", "", "For a chart: draw a histogram of the metric over all runs."}};
}

lab::Chart chart_of(const Arguments& arguments, const lab::Experiment& experiment) {
  if (arguments.has("--relative") && arguments.has("--difference"))
    throw InputError("give --relative or --difference, not both");
  Names metrics = names_of(experiment.declared()->metrics);
  metrics.emplace_back("tick");
  const std::string metric = arguments.has("--metric")   ? arguments.text("--metric")
                             : experiment.metric.empty() ? metrics[0]
                                                         : experiment.metric;
  const lab::Chart::Options options{index_of_name("metric", metric, metrics), arguments.has("--histogram"),
                                    arguments.has("--relative"), arguments.has("--difference"),
                                    arguments.has("--lines")};
  apply_compute_options(arguments);
  if (!arguments.has("--results")) return lab::Chart::of(experiment, run_all(experiment), options);
  lab::Results results = load_results(arguments.text("--results"));
  lab::migrate_rows(results, experiment);
  if (results.columns != lab::Columns::of(experiment).under_rules_of(results.columns))
    throw InputError(cat(arguments.text("--results"), ": its rows are not from this experiment"));
  return lab::Chart::of(experiment, results.rows, options);
}

}  // namespace sandpit::app::cli
