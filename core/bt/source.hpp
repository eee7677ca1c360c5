#pragma once

#include "sandpit/core/base/value.hpp"
#include "sandpit/core/bt/model.hpp"

/// A behavior tree as people write and edit it. `compile` turns it into something that runs.
namespace sandpit::bt {

inline constexpr int max_nodes = 100'000;
inline constexpr int max_depth = 256;

struct Node {
  std::string type;
  std::string name;
  Value::Object params;  ///< "{key}" reads the blackboard.
  std::vector<Node> children;
  bool disabled = false;  ///< It is skipped.
  /// For a node from another program, which is not run: what it does instead. Letters as for a Mock, such as
  /// "RRS"; or "sequence" or "fallback", to run its children. Empty for any other node.
  std::string placeholder;
  Value::Object xml;         ///< What its XML had besides, kept for writing it back.
  Value::Object conditions;  ///< Scripts, by their `condition_names`.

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
  Value::Object blackboard;   ///< The starting values of each agent's keys.
  Value::Object xml;          ///< As for a node.
  std::vector<Model> models;  ///< In the order of their names.
  /// Its keys have no types, and a port reads a number or a flag from text, as in BehaviorTree.CPP.
  bool has_loose_keys = false;

  bool operator==(const Source&) const = default;
  /// The main root for an empty name; null if there is no such subtree.
  const Node* root_of(std::string_view subtree) const;
  Node* root_of(std::string_view subtree);
  /// Null if there is none.
  const Model* model_of(std::string_view type) const;

  /// From the body of a tree file. Checks only the shape and the limits. Throws InputError with the node's
  /// path.
  static Source from_value(const Value& value, Warnings& warnings);
  Value to_value() const;
};

bool is_placeholder_setting(std::string_view text);
/// What a placeholder does until the user says otherwise.
std::string first_guess(std::string_view type, std::size_t children);
/// It is disabled; or it has no scripts, and all its children are left out.
bool is_left_out(const Node& node);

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
