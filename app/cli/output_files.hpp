#pragma once

#include "app/cli/command.hpp"

namespace sandpit::app::cli {

/// For run, sweep and render: throws InputError if a file to be written cannot be, or is also another that is
/// written or read. `saves_in_place` allows --save to replace SCENE_OR_FILE, for when the two are of one
/// kind.
void check_output_files(const Arguments& arguments, bool saves_in_place);

}  // namespace sandpit::app::cli
