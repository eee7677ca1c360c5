#pragma once

#include "app/cli/command.hpp"
#include "sandpit/core/lab/chart.hpp"

/// What the commands about experiments share.
namespace sandpit::app::cli {

/// Nothing if the option's value is not an experiment.
std::optional<lab::Experiment> load_experiment(const Arguments& arguments, const sim::Catalog& catalog,
                                               const char* option = "SCENE_OR_FILE");
/// Those that change what an experiment runs, and the experiment with them applied and checked.
std::vector<Option> experiment_options();
lab::Experiment with_options(const Arguments& arguments, const sim::Catalog& catalog,
                             const lab::Experiment& original);

/// With a progress bar.
std::vector<lab::Row> run_all(const lab::Experiment& experiment);
/// Logs them, if there are any, and returns the exit code.
int report_failures(const lab::Failures& failures);
lab::Results load_results(const std::string& path);

/// The options of a chart, and the chart that they ask for.
std::vector<Option> chart_options();
lab::Chart chart_of(const Arguments& arguments, const lab::Experiment& experiment);

}  // namespace sandpit::app::cli
