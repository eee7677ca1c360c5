#pragma once

#include "app/editor/shell/editor.hpp"

namespace sandpit::app::editor {

/// Above the outline or the graph: which tree, its files, its search, and what is wrong with it. `fit` is the
/// graph's button for showing it whole, and may be empty. Returns the room that is left for the view.
Bounds draw_tree_toolbar(Editor& editor, Workspace& work, const std::function<void()>& fit = {});

}  // namespace sandpit::app::editor
