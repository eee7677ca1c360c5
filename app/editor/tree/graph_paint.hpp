#pragma once

#include "app/editor/tree/graph_layout.hpp"
#include "app/editor/tree/shown_tree.hpp"
#include "app/editor/ui/picture_view.hpp"

namespace sandpit::app::editor {

/// Draws the boxes and their links, with statuses, problems, breakpoints and the matches of the search. Where
/// the boxes are too small to read, the branches' names stay large.
void paint_graph(const GraphLayout& layout, const ShownTree& shown, const Screen& screen);
/// On the corners of a node's box: a dot if it has a breakpoint, and a lock if it is forced.
void paint_debug_marks(const ShownTree& shown, const TreeRow& row, Bounds box);

}  // namespace sandpit::app::editor
