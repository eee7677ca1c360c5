#pragma once

#include <map>

#include "app/editor/tree/graph_layout.hpp"
#include "app/editor/ui/picture_view.hpp"
#include "sandpit/core/bt/mind.hpp"
#include "sandpit/core/sim/event.hpp"

namespace sandpit::app::editor {

/// What a graph shows on its nodes.
struct GraphState {
  const bt::Tree& tree;
  const bt::Mind* mind = nullptr;  ///< Null if no agent is shown.

  PathTest has_breakpoint;
  bt::Selection selection;
  std::string search;
  const bt::Library* library = nullptr;
};

/// The agent's state for each node of the source; of a subtree that is used twice, the livelier use.
std::map<const bt::Node*, bt::NodeState> node_states(const bt::Tree& tree, const bt::Mind* mind);

/// Draws the boxes and their links, with statuses, problems, breakpoints and the matches of the search.
void paint_graph(const GraphLayout& layout, const GraphState& shown, const Screen& screen);

/// The knob that folds a box, in the layout's points.
inline Vec2 fold_knob(const GraphLayout::Box& box) { return {box.bounds.max.x + 6, box.bounds.centre().y}; }
bool matches(const bt::Node& node, const std::string& search);
/// Empty if the node has none.
std::string problem_of(const bt::Tree& tree, const bt::Node& node);

/// What went wrong when the agent last ran that node; empty if nothing did. `mind` may be null.
std::string error_of(const bt::Tree& tree, const bt::Mind* mind, const bt::Node& node);

}  // namespace sandpit::app::editor
