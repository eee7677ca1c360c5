#pragma once

#include "app/cli/command.hpp"

namespace sandpit::app::cli {

/// For a command that has read its inputs, and has yet to do its work: throws InputError if a file that it is
/// to write cannot be, is one of those inputs, or is another of its outputs.
void check_output_files(const Arguments& arguments);

/// Lets --save continue the file that SCENE_OR_FILE names. Call it when that has just been read, and is of
/// the kind that --save writes.
void allow_saving_in_place(const Arguments& arguments);

}  // namespace sandpit::app::cli
