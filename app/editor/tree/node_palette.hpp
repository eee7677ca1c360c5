#pragma once

#include "app/editor/shell/editor.hpp"

namespace sandpit::app::editor {

/// Makes a node one of the chosen type.
using Retype = std::function<void(bt::Node&)>;

/// Opens the searchable list of the scene's node types, the tree's own, and its subtrees. A name that is none
/// of those can be declared there.
void choose_node_type(Editor& editor, Workspace& work, const char* title, bool parents_only,
                      std::function<void(TreeEditing&, const Retype&)> use);

}  // namespace sandpit::app::editor
