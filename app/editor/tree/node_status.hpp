#pragma once

#include "app/editor/model/workspace.hpp"

namespace sandpit::app::editor {

/// For the selected agent: why that node is not running, and when it last was. A click goes to the node that
/// is in its way, or to that tick.
void draw_node_status(Workspace& work, const bt::Address& address);

}  // namespace sandpit::app::editor
