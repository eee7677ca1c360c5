#pragma once

#include "app/editor/shell/editor.hpp"

namespace sandpit::app::editor {

/// If a rename or a deletion waits for the user, opens the dialog that lists what refers to the thing.
void ask_about_references(Editor& editor, Workspace& work);

}  // namespace sandpit::app::editor
