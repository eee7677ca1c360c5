#pragma once

#include "sandpit/core/sim/levels.hpp"

namespace sandpit::sim {

/// What a variant of a document changes; see `Document::with`. The members are applied in this order.
struct Overrides {
  struct Preset {
    std::string name;
    std::shared_ptr<const Document> document;  ///< As `Catalog::preset` gives it.
  };
  struct Network {
    std::string name;
    Value content;
    /// The agent that it takes over. Without one, it drives whom the network that it replaces did.
    std::optional<std::string> drives;
  };

  /// A hand-in that takes the place of a team's trees. Either part may be null.
  struct Player {
    int team = 0;
    Value script;
    Value tree;
  };

  /// The variant starts at tick 0, even if the document was saved later on.
  bool restarts = false;

  // These three change how it starts, so a document that was saved after tick 0 must be restarted.
  std::optional<Preset> preset;  ///< One that is a whole level replaces the document.
  std::optional<std::uint64_t> seed;
  std::optional<Level> level;

  // These hold from the document's tick on.
  Value::Object scripts;  ///< {name: text}, where null removes one. `check_code` says whether they load.
  Value::Object trees;    ///< {name: tree}, where null removes one.
  std::vector<Player> players;
  std::vector<Network> networks;
  Value::Object params;  ///< {name: value}, of the scene or of its newest scripts.
};

/// Throws InputError unless the newest scripts load. A player's need not, since that only forfeits its game.
void check_scripts_load(const Document& document);
/// The same, and the newest trees must have all their leaves.
void check_code(const Document& document);

}  // namespace sandpit::sim
