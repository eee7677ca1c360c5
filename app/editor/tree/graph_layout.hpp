#pragma once

#include <functional>
#include <memory>

#include "sandpit/core/bt/edit.hpp"
#include "sandpit/core/math/vec2.hpp"

namespace sandpit::app::editor {

using PathTest = std::function<bool(const std::string&)>;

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

  /// An empty `subtree` is the main root. `is_folded` is given a node's path; without it, none is.
  static GraphLayout of(std::shared_ptr<const bt::Source> source, const std::string& subtree,
                        const PathTest& is_folded = {});
  /// Null if there is none.
  const Box* at(Vec2 point) const;
};

}  // namespace sandpit::app::editor
