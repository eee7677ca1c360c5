#pragma once

#include "sandpit/core/base/value.hpp"

/// A behavior tree as people write and edit it. `compile` turns it into something that runs.
namespace sandpit::bt {

inline constexpr int max_nodes = 100'000;
inline constexpr int max_depth = 256;

struct Node {
  std::string type;
  std::string name;
  Value::Object params;  ///< "{key}" reads the blackboard.
  std::vector<Node> children;
  bool disabled = false;  ///< Left out when the tree runs.
  /// For a node from another program, which is not run: what it does instead. Letters as for a Mock, such as
  /// "RRS"; or "sequence" or "fallback", to run its children. Empty for any other node.
  std::string placeholder;
  Value::Object xml;  ///< What its XML had besides, kept for writing it back.

  bool operator==(const Node&) const = default;
  const std::string& label() const { return name.empty() ? type : name; }
  /// Null if it is not given.
  const Value* param(std::string_view key) const;
};

struct Subtree {
  std::string name;
  Node root;

  bool operator==(const Subtree&) const = default;
};

struct Source {
  Node root;
  std::vector<Subtree> subtrees;
  Value::Object blackboard;  ///< The starting values of each agent's keys.
  Value::Object xml;         ///< As for a node.

  bool operator==(const Source&) const = default;
  /// The main root for an empty name; null if there is no such subtree.
  const Node* root_of(std::string_view subtree) const;
  Node* root_of(std::string_view subtree);

  /// From the body of a tree file. Checks only the shape and the limits. Throws InputError with the node's
  /// path.
  static Source from_value(const Value& value, Warnings& warnings);
  Value to_value() const;
};

bool is_placeholder_setting(std::string_view text);

Node node_from_value(const Value& value, Warnings& warnings);
Value node_value(const Node& node);

/// A node's path names it in errors, breakpoints and events: "root/Patrol/Wait[2]" is the second child
/// called Wait of the root's child Patrol. In a subtree, its name stands for "root". These are the last parts
/// of the paths of `parent`'s children.
Names child_steps(const Node& parent);
inline std::string root_path(std::string_view subtree) {
  return std::string(subtree.empty() ? "root" : subtree);
}

}  // namespace sandpit::bt
