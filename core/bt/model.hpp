#pragma once

#include "sandpit/core/base/value.hpp"

namespace sandpit::bt {

/// A type of node that another program has, as its TreeNodesModel declares it. Such nodes are checked against
/// it, and run as placeholders.
struct Model {
  enum class Kind : std::uint8_t { action, condition, decorator, control, subtree };
  static inline const Names kind_names{"action", "condition", "decorator", "control", "subtree"};

  struct Port {
    enum class Direction : std::uint8_t { input, output, inout };
    static inline const Names direction_names{"input", "output", "inout"};

    std::string name;
    Direction direction = Direction::input;
    std::string type;          ///< As that program names it. It may be empty.
    std::string default_text;  ///< Empty is none.
    std::string help;

    bool operator==(const Port&) const = default;
  };

  std::string name;
  Kind kind = Kind::action;
  std::vector<Port> ports;

  bool operator==(const Model&) const = default;
  /// Throws InputError.
  static Model from_value(std::string name, const Value& value, Warnings& warnings);
  Value to_value() const;
  /// Throws InputError unless such a node can have so many.
  void check_children(std::size_t count) const;
  /// A sentence for each of a node's parameters that is no port, or is not of its port's type.
  Warnings misfits(const Value::Object& params) const;
};

/// Whether BehaviorTree.CPP takes it for a type or a tree, and for a port.
bool is_exportable_name(std::string_view name);
bool is_exportable_port(std::string_view name);

}  // namespace sandpit::bt
