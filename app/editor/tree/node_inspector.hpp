#pragma once

#include "app/editor/shell/editor.hpp"

/// The Inspector's parts for trees.
namespace sandpit::app::editor {

/// The selected node: why it is not running, and its parameters.
void draw_node_inspector(Editor& editor, Workspace& work);

}  // namespace sandpit::app::editor
