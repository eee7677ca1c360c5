#pragma once

#include "app/cli/command.hpp"
#include "sandpit/core/lab/results.hpp"

namespace sandpit::app::cli {

/// Nothing if SCENE_OR_FILE is no experiment.
std::optional<lab::Experiment> load_experiment(const Arguments& arguments, const sim::Catalog& catalog);
/// A sweep's CSV. Throws InputError.
lab::Results load_results(const std::string& path);

}  // namespace sandpit::app::cli
