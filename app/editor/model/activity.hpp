#pragma once

#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "sandpit/core/sim/agents.hpp"
#include "sandpit/core/sim/event.hpp"

/// What chosen agents have done over a run, for the timeline's lanes.
namespace sandpit::app::editor {

/// What the user wants to see of that.
struct Watch {
  struct Key {
    int agent = -1;  ///< -1 for a shared key.
    std::string name;
    std::string option;  ///< For a Utility's score in place of a key: its tree's name and its path.

    bool is_score() const { return !option.empty(); }
    auto operator<=>(const Key&) const = default;
  };

  std::vector<int> agents;
  std::vector<Key> keys;
  /// A tree's name and a node's path, for `Activity::last_run`. It is asked of the first agent.
  std::string node;

  bool operator==(const Watch&) const = default;
};

/// The ticks from `from` up to, but not including, `end`. Its text lies in `Activity::texts`.
struct Stretch {
  sim::Tick from = 0;
  sim::Tick end = 0;
  const std::string* text = nullptr;
};

struct Lane {
  struct Branch : Stretch {
    int step = 0;
  };
  struct Mark : Stretch {
    sim::Incident::Kind kind{};
  };

  int agent = -1;
  std::string name;
  std::vector<Branch> branches;  ///< These two are in the order of their beginnings.
  std::vector<Mark> marks;
};

struct KeyPlot {
  /// A text has no numbers, and only a point has the second. A flag is 0 or 1, and a list its length.
  struct Sample : Stretch {
    std::optional<double> first;
    std::optional<double> second;
  };

  Watch::Key key;
  std::vector<Sample> samples;  ///< There is none while the key is unset.
};

struct Activity {
  std::vector<Lane> lanes;
  std::vector<KeyPlot> plots;
  /// The last tick, up to the present one, on which the watched node ran or succeeded.
  std::optional<sim::Tick> last_run;
  /// Until it is nothing, all this is known only before that tick.
  std::optional<sim::Tick> filled_to;
  /// Only the engine's thread may look into the set, but its texts never change.
  std::shared_ptr<const std::set<std::string, std::less<>>> texts;
};

}  // namespace sandpit::app::editor
