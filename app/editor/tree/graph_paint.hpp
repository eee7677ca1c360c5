#pragma once

#include "app/editor/panels/viewport_input.hpp"
#include "app/editor/tree/graph_layout.hpp"

namespace sandpit::app::editor {

/// The selected agent's state for each node of the source; of a subtree that is used twice, the livelier use.
std::map<const bt::Node*, bt::NodeState> node_states(const TreeDesk& desk);

/// Draws the boxes and their links, with statuses, problems, breakpoints and the matches of `search`.
void paint_graph(const GraphLayout& layout, const Workspace& work, const Screen& screen,
                 const std::string& search);

/// The knob that folds a box, in the layout's points.
inline Vec2 fold_knob(const GraphLayout::Box& box) { return {box.bounds.max.x + 6, box.bounds.centre().y}; }
bool matches(const bt::Node& node, const std::string& search);
/// Empty if the node has none.
std::string problem_of(const TreeDesk& desk, const bt::Node& node);

}  // namespace sandpit::app::editor
