#pragma once

#include "app/editor/shell/editor.hpp"

namespace sandpit::app::editor {

/// What can be done to the selected nodes: the context menu and the shortcuts of the outline and the graph
/// are made from it.
std::vector<Action> node_actions(Editor& editor, Workspace& work);
/// Opens the searchable list of node types, to add one.
void show_palette(Editor& editor, Workspace& work);

}  // namespace sandpit::app::editor
