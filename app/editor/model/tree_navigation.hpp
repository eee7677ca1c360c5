#pragma once

#include "app/editor/model/tree_editing.hpp"

/// Getting about in a tree, and rearranging it, without the mouse. The outline and the graph share these.
namespace sandpit::app::editor {

/// Whether the text is in the node's type, name or parameters. An empty one is in none.
bool matches(const bt::Node& node, const std::string& search);

/// Selects it, unfolds the way to it, and has the views scroll there.
void reveal(TreeEditing& editing, const bt::Address& address);
/// The same for a step of the tree that is shown, in whichever subtree it is.
void reveal_step(TreeEditing& editing, int step);
/// The same for the next match after the selection. Returns whether there is one.
bool find_next(TreeEditing& editing, const std::string& search);

/// The row so many below the last one that was selected. With `extends`, the others stay selected.
void select_row(TreeEditing& editing, int rows, bool extends);
/// From a subtree's root, it goes to the main tree.
void select_parent(TreeEditing& editing);
void toggle_fold(TreeEditing& editing, const bt::Address& address);
/// If the node runs a subtree, shows that. Returns whether it does.
bool open_subtree(TreeEditing& editing, const bt::Address& address);

enum class Shift : std::uint8_t {
  up,
  down,
  into_previous,  ///< To the end of the sibling before it, if that takes children.
  out_of_parent,  ///< To just after its parent.
};
/// Moves the selected nodes, as far as the first of them goes. Nothing happens where there is no such place.
void shift_selection(TreeEditing& editing, Shift shift);

}  // namespace sandpit::app::editor
