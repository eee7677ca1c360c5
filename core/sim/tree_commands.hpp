#pragma once

#include "sandpit/core/bt/node_type.hpp"
#include "sandpit/core/sim/event.hpp"

/// The commands that every scene with behavior trees takes.
namespace sandpit::sim {

struct SetTree {
  static constexpr const char* name = "tree";
  static constexpr const char* help =
      "Replaces a tree. Nodes that are in both versions run on, with their timers and counters.";
  static constexpr EventRole role = EventRole::placement;
  static constexpr const char* subject_field = "name";
  static constexpr bool is_code = true;
  std::string tree_name;
  Value tree;
  bool draft = false;
  bool restart = false;

  void declare(Declarer& field) {
    field(tree_name, {.name = "name",
                      .help = "Which of the scene's trees. The playground takes any name.",
                      .required = true});
    field(
        tree,
        {.name = "tree", .help = "As in a tree file. In the playground, null removes it.", .required = true});
    field(draft, {.name = "draft", .help = "Accept it with problems; those nodes then fail."});
    field(restart,
          {.name = "restart", .help = "Start its agents at the root, with no timer or counter kept."});
  }
};

struct ForceNode {
  static constexpr const char* name = "force";
  static constexpr const char* help = "Makes a node give one result without running, until it is released.";
  static constexpr EventRole role = EventRole::play;
  std::string node;
  bt::Status result = bt::Status::idle;
  std::string tree;
  int agent = -1;

  void declare(Declarer& field) {
    field(node, {.name = "node", .help = "Its path, such as root/Sequence/Wait.", .required = true});
    field(result, {.name = "result",
                   .help = "none releases it.",
                   .choices = {"none", "running", "success", "failure"},
                   .required = true});
    field(tree, {.name = "tree", .help = "The tree that it is in.", .required = true});
    field(agent,
          {.name = "agent", .help = "-1 is every agent that has the tree now.", .min = -1, .max = 2e9});
  }
};

struct SetKey {
  static constexpr const char* name = "blackboard";
  static constexpr const char* help = "Writes a blackboard key.";
  static constexpr EventRole role = EventRole::play;
  std::string key;
  Value value;
  int agent = -1;

  void declare(Declarer& field) {
    field(key, {.name = "key", .help = "A shared one starts with $.", .required = true});
    field(value, {.name = "value", .help = "Of the key's type; null unsets it.", .required = true});
    field(agent, {.name = "agent", .help = "Whose key it is, unless it is shared.", .min = -1, .max = 2e9});
  }
};

using TreeCommand = std::variant<SetTree, ForceNode, SetKey>;

}  // namespace sandpit::sim
