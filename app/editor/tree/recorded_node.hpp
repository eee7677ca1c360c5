#pragma once

#include "app/editor/model/workspace.hpp"

namespace sandpit::app::editor {

/// What the Node panel shows of a recording: the selected node, and a log's counts for every node.
void draw_recorded_node(Workspace& work);

}  // namespace sandpit::app::editor
