#pragma once

#include <string>

namespace sandpit::app::editor {

/// The readers' messages name the command line's options. This puts the editor's own controls in their place.
/// What is in quotes, or in a file's name, is the user's text, and stays as it is.
std::string naming_controls(const std::string& message);

}  // namespace sandpit::app::editor
