#pragma once

#include "app/editor/model/tree_desk.hpp"

namespace sandpit::app::editor {

/// A tree laid out from left to right, in points: children are stacked in order, so that it reads like a
/// program, and each parent is centred on its children.
struct GraphLayout {
  struct Box {
    const bt::Node* node;
    bt::Address address;
    std::string path;
    std::string details;  ///< Its parameters, briefly.
    int parent = -1;
    bool folded = false;
    bool disabled = false;  ///< It, or something above it.
    Bounds bounds;
  };

  std::shared_ptr<const bt::Source> source;  ///< Keeps the nodes alive.
  std::vector<Box> boxes;                    ///< Parents before children.
  Bounds bounds;

  static GraphLayout of(const TreeDesk& desk);
  /// Null if there is none.
  const Box* at(Vec2 point) const;
};

}  // namespace sandpit::app::editor
