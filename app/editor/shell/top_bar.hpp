#pragma once

#include "app/editor/shell/editor.hpp"

namespace sandpit::app::editor {

/// The menus, the scene and preset pickers, play and step, and the workspaces. What one row has no room for
/// goes into further ones. Returns its height.
float draw_top_bar(Editor& editor, const std::vector<Action>& actions);

/// Play, step and the speed, from the cursor on.
void draw_transport(Editor& editor, Workspace& work);

}  // namespace sandpit::app::editor
