#pragma once

#include "app/editor/shell/editor.hpp"
#include "app/editor/tree/shown_tree.hpp"

/// What the mouse and the keys do to nodes, in the outline and in the graph alike.
namespace sandpit::app::editor {

/// The left button has gone down on it. With Ctrl or Shift it joins the selection or leaves it, and a double
/// click opens its subtree. Returns whether a drag may follow.
bool press_node(Editor& editor, TreeEditing& editing, const TreeRow& row);

/// While the selection is dragged: shows where it would land, and moves it there once it is `released`. On
/// the middle of a node that takes children that is inside it; on its upper or lower part, beside it.
/// `target` may be null, and is drawn at `bounds`.
void drag_selection(TreeEditing& editing, const TreeRow* target, Bounds bounds, bool released);

/// Call in each frame, straight after the view's button. It gives the `pointed` node, which may be null, its
/// tooltip, and runs the menu and the shortcuts.
void handle_nodes(Editor& editor, Workspace& work, const TreeRow* pointed);

/// Says which node a view should bring into sight, if any: a new selection, or else one that has begun to
/// run.
class NodeFollower {
 public:
  /// -1 for none.
  int row_to_show(const Workspace& work, const TreeRows& shown);

 private:
  const Workspace* work_ = nullptr;
  int reveals_ = 0;
  bt::Selection selection_;
  std::pair<int, int> running_{-1, -1};  ///< The agent, and its step.
  sim::Tick tick_ = 0;
  int drawn_frame_ = -1;
};

}  // namespace sandpit::app::editor
