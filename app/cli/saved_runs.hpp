#pragma once

#include "app/cli/command.hpp"
#include "sandpit/core/lab/results.hpp"

namespace sandpit::app::cli {

inline const Option failures_option{
    "--failures", "FOLDER",
    "Save a failing run for each failure in FOLDER, to open in the editor. Default: sandpit's state folder."};

/// Makes the folder if need be, and returns the file's path. Throws InputError.
std::string save_in_folder(const sim::Document& document, const std::string& folder, const std::string& stem);
/// Saves the run where `--failures` says, as a scene that opens at its last tick. Likewise.
std::string save_failure(const Arguments& arguments, const std::string& stem,
                         const lab::Experiment& experiment, const lab::Row& row);

}  // namespace sandpit::app::cli
