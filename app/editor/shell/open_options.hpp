#pragma once

#include "app/editor/shell/editor.hpp"

namespace sandpit::app::editor {

/// Asks how a level or a tree is to be read, and then for its file.
void open_with_options(Editor& editor);

}  // namespace sandpit::app::editor
