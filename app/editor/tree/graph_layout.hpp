#pragma once

#include "app/editor/model/tree_rows.hpp"
#include "sandpit/core/math/vec2.hpp"

namespace sandpit::app::editor {

/// A tree laid out from left to right, in points: children are stacked in order, so that it reads like a
/// program, and each parent is centred on its children. A decorator sits on top of its node.
struct GraphLayout {
  struct Box {
    Bounds bounds;
    std::string role;  ///< These three are cut to the lengths that a box can hold.
    std::string label;
    std::string summary;
    bool is_stacked = false;  ///< It sits on its child, which is the next box.
  };

  std::shared_ptr<const TreeRows> tree;
  std::vector<Box> boxes;  ///< For each row.
  Bounds bounds;

  static GraphLayout of(std::shared_ptr<const TreeRows> tree, const bt::Library& library);
  /// Of a whole tree or subtree, with nothing folded.
  static GraphLayout of(const bt::Tree& compiled, const std::string& subtree, const bt::Library& library);

  /// The row there; -1 if there is none.
  int at(Vec2 point) const;
  /// Where the link from its parent ends: at the node under its decorators.
  Vec2 entry_of(int row) const;
  /// The knob that folds it. Nothing if it has none.
  std::optional<Vec2> knob_of(int row) const;
};

}  // namespace sandpit::app::editor
