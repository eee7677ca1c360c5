#pragma once

#include "app/editor/shell/editor.hpp"

namespace sandpit::app::editor {

/// Lets the user declare a type of node in the tree that is shown, starting from `model`. With an `old_name`
/// it replaces that type. `then` may be empty.
void show_type_dialog(Editor& editor, Workspace& work, bt::Model model, std::string old_name,
                      std::function<void(TreeEditing&, const bt::Model&)> then = {});

}  // namespace sandpit::app::editor
