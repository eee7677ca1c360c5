#pragma once

#include "app/editor/shell/editor.hpp"

namespace sandpit::app::editor {

Panel tree_panel();
Panel outline_panel();
Panel blackboard_panel();
bool has_trees(const sim::SceneInfo& info);

}  // namespace sandpit::app::editor
