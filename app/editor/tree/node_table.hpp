#pragma once

#include "app/editor/model/workspace.hpp"

namespace sandpit::app::editor {

/// What the selected agent's node has weighed: its options, its places or its plan. Most nodes have nothing
/// to show. A click on a row may select another node.
void draw_node_table(Workspace& work, const bt::Node& node);
/// The same for the nodes that are choosing for the selected agent.
void draw_agents_tables(Workspace& work);

}  // namespace sandpit::app::editor
