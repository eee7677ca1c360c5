#pragma once

#include "app/editor/model/workspace.hpp"

namespace sandpit::app::editor {

/// What the Inspector shows of a recording's selected node.
void draw_recorded_node(Workspace& work);
/// A log's counts for every node. It draws nothing for any other document.
void draw_tallies(Workspace& work);

}  // namespace sandpit::app::editor
