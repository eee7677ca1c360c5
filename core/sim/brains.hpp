#pragma once

#include "sandpit/core/bt/population.hpp"
#include "sandpit/core/sim/part.hpp"

/// The behavior trees of a world, and the commands that every scene with trees takes.
namespace sandpit::sim {

struct SetTree {
  static constexpr const char* name = "tree";
  static constexpr const char* help =
      "Replaces a behavior tree. Nodes that are in both versions keep running, with their timers and "
      "counters.";
  static constexpr EventRole role = EventRole::placement;
  static constexpr const char* subject_field = "name";
  static constexpr bool is_code = true;
  std::string tree_name;
  Value tree;
  bool draft = false;
  bool restart = false;

  void declare(Declarer& field) {
    field(tree_name, {.name = "name",
                      .help = "The name of the tree to replace. In the playground, a new name adds a tree.",
                      .required = true});
    field(tree, {.name = "tree",
                 .help = "The tree, in the format of a tree file. In the playground, null removes the tree.",
                 .required = true});
    field(draft, {.name = "draft",
                  .help = "Accept the tree even if some nodes have errors. Those nodes fail when they run."});
    field(restart, {.name = "restart",
                    .help = "Restart the tree's agents at the root, and reset their timers and counters."});
  }
};

struct ForceNode {
  static constexpr const char* name = "force";
  static constexpr const char* help =
      "Forces a node to return a fixed result without running, until it is released.";
  static constexpr EventRole role = EventRole::play;
  std::string node;
  bt::Status result = bt::Status::idle;
  std::string tree;
  int agent = -1;

  void declare(Declarer& field) {
    field(node, {.name = "node", .help = "The node's path, such as root/Sequence/Wait.", .required = true});
    field(result, {.name = "result",
                   .help = "The result to force. The choice none releases the node.",
                   .choices = {"none", "running", "success", "failure"},
                   .required = true});
    field(tree, {.name = "tree", .help = "The name of the tree that has the node.", .required = true});
    field(agent, {.name = "agent",
                  .help = "The agent's id. -1 means every agent that runs the tree at this tick.",
                  .min = -1,
                  .max = 2e9});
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
    field(key, {.name = "key",
                .help = "The key's name. A name that starts with $ is shared by all agents.",
                .required = true});
    field(value, {.name = "value",
                  .help = "The new value, which must fit the key's type. null unsets the key.",
                  .required = true});
    field(agent, {.name = "agent",
                  .help = "The id of the agent whose key is written. A shared key needs none.",
                  .min = -1,
                  .max = 2e9});
  }
};

using TreeCommand = std::variant<SetTree, ForceNode, SetKey>;

/// `nodes`, with a game's leaves in the place of any of their names. Null stands for none.
std::shared_ptr<const bt::Library> with_game_leaves(const std::shared_ptr<const bt::Library>& nodes,
                                                    const std::shared_ptr<const bt::Library>& leaves);

/// The minds that run the trees are in the scene's state.
class Brains final : public Part {
 public:
  /// `trees` is {name: tree}, or null for a scene without any.
  Brains(std::shared_ptr<const Value> trees, const SceneInfo& info,
         std::shared_ptr<const bt::Library> game_leaves);
  /// For trees that ran elsewhere, and are only looked at.
  explicit Brains(std::shared_ptr<const bt::Forest> forest) : forest_(std::move(forest)) {}

  const bt::Forest* forest() const { return forest_.get(); }
  const std::shared_ptr<const Value>& trees() const { return trees_; }
  /// Compiles the trees with other types of node, as when a script that declares leaves has been edited.
  void change_library(const std::shared_ptr<const bt::Library>& nodes, World& world, Scratch& scratch);
  void change_game_leaves(std::shared_ptr<const bt::Library> leaves, World& world, Scratch& scratch);

  bool apply(const Event& event, World& world, Scratch& scratch) override;
  void fields(Archive& archive) override;
  void after_loading(World& world) override;

 private:
  void set_tree(const SetTree& edit, World& world, Scratch& scratch);

  std::shared_ptr<const Value> trees_;
  std::shared_ptr<const bt::Library> nodes_;  ///< The scene's and its scripts'.
  std::shared_ptr<const bt::Library> game_leaves_;
  /// Compiled from those three. While loading, it is null once that no longer holds.
  std::shared_ptr<const bt::Forest> forest_;
};

}  // namespace sandpit::sim
