#pragma once

#include "sandpit/core/bt/mind.hpp"

/// sandpit inside a game: what the C API is made of. See docs/architecture.md.
namespace sandpit::embed {

enum class PortType : std::uint8_t { any, boolean, number, point, point_3d, text, agent, key };
/// As a node model has them.
inline const Names& enum_names(PortType /*any*/) {
  static const Names names{"any", "bool", "double", "point", "point3d", "string", "agent", "key"};
  return names;
}

struct GamePort {
  std::string name;
  PortType type = PortType::any;
  Value default_value;  ///< Null if a tree must give one. It may be a "{key}".
  std::string help;

  void fields(Archive& a);
};

class LeafCall;

/// A leaf that the game carries out.
struct GameLeaf {
  std::string name;
  bool is_condition = false;
  std::vector<GamePort> ports;
  std::function<bt::Status(const LeafCall&)> tick;  ///< Without one, it fails.
  std::function<void(const LeafCall&)> halt;        ///< It may be empty.
  /// Where the running agent takes another to be, for a point's port. It may be empty, and may throw
  /// InputError.
  std::function<Vec2(const bt::Visit&, int)> locate;

  /// What a state depends on: not the functions, nor the help of its ports.
  void fields(Archive& a);
};
using GameLeaves = std::vector<GameLeaf>;

/// One node of a tree, with its ports bound.
struct BoundLeaf {
  struct Port {
    bt::Datum constant;
    bt::Slot slot;
    std::string shared_key;  ///< The slot's name, if that is shared.
  };

  const GameLeaf* leaf = nullptr;
  std::vector<Port> ports;
};

/// What a game's leaf is given.
class LeafCall {
 public:
  LeafCall(const BoundLeaf& node, bt::Visit& running) : visit(running), node_(node) {}

  /// As the port's type; for a key, whatever that holds. Throws InputError if it has another type.
  bt::Datum port(std::size_t index) const;
  /// The key that the port is bound to, as the agent's blackboard names it. Null for a constant.
  const std::string* key(std::size_t index) const;

  bt::Visit& visit;

 private:
  const BoundLeaf& node_;
};

/// For `Setup::game_leaves`; null if there are none. Throws InputError for a leaf that is declared wrongly.
std::shared_ptr<const bt::Library> library_of(const GameLeaves& leaves);
/// Writes what the editor needs to offer them in its palette, and to check their nodes. It replaces no other
/// file than one that holds only models. Throws InputError.
void export_models(const GameLeaves& leaves, const std::string& path);
/// Gives a tree, as it is in a file, a model of each of those leaves that it uses and does not declare. It
/// can then be read by what knows nothing of the game.
void declare_used_leaves(const GameLeaves& leaves, Value& tree);

}  // namespace sandpit::embed
