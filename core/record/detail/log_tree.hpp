#pragma once

#include "sandpit/core/bt/source.hpp"

namespace sandpit::record {

/// The tree of a BehaviorTree.CPP log, with each use of a subtree in its place.
struct LogTree {
  struct Node {
    int uid;
    std::string name;
    bool is_leaf;
  };

  std::string name;
  bt::Source source;
  std::vector<Node> nodes;  ///< Depth first.

  /// Throws InputError, with the line.
  static LogTree from_xml(std::string text);
};

}  // namespace sandpit::record
