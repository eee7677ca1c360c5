#include "app/cli/saved_runs.hpp"

#include <filesystem>

#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/platform/folders.hpp"

namespace sandpit::app::cli {

std::string save_in_folder(const sim::Document& document, const std::string& folder,
                           const std::string& stem) {
  std::error_code shows_when_saving;
  std::filesystem::create_directories(folder, shows_when_saving);
  std::string path = cat(folder, "/", stem, ".json");
  sim::save_scene(document, path);
  return path;
}

std::string save_failure(const Arguments& arguments, const std::string& stem,
                         const lab::Experiment& experiment, const lab::Row& row) {
  sim::Document run = experiment.document_of(row.run);
  run.tick = row.tick;
  if (arguments.has(failures_option.name))
    return save_in_folder(run, arguments.text(failures_option.name), cat(stem, "-run-", row.run));
  platform::make_private_folder(platform::state_folder());
  // Every check shares the usual folder, so there each experiment's runs get names of their own.
  return save_in_folder(run, platform::state_folder() + "/failures",
                        cat(stem, "-", experiment.fingerprint(), "-run-", row.run));
}

}  // namespace sandpit::app::cli
