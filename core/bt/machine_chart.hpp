#pragma once

#include "sandpit/core/bt/edit.hpp"

/// A state machine as it is written: its states, and the transitions between them. See
/// docs/state-machines.md.
namespace sandpit::bt {

/// These three are false for another program's node of that name.
bool is_machine(const Node& node);
bool is_state(const Node& node);
bool is_transition(const Node& node);

/// The nearest machine at that address or above it. Nothing if there is none.
std::optional<Address> machine_around(const Node& root, Address address);
/// The child of a state that is no transition. Null if it has none.
const Node* body_of(const Node& state);
/// The name of the state that it leads to.
std::string target_of(const Node& transition);
/// When it is tried, such as "on end, after 3 s". Empty if that is on each tick.
std::string timing_of(const Node& transition);
/// The same with its condition, such as "after 3 s, CanSee"; or else "at once".
std::string trigger_of(const Node& transition);

/// It points into the machine's node, and has what is disabled too. Addresses are from that node down.
struct MachineChart {
  static constexpr int any_state = -1;
  static constexpr int no_state = -2;
  /// Of a machine's own states and transitions together.
  static constexpr std::size_t most_children = 1000;

  struct State {
    const Node* node;
    Address address;
    bool is_reachable = false;
  };
  struct Transition {
    const Node* node;
    Address address;
    int from = any_state;  ///< These two are places in `states`.
    int to = no_state;
  };

  std::vector<State> states;
  int first_state = no_state;  ///< The first that is not disabled.
  std::vector<Transition> transitions;

  static MachineChart of(const Node& machine);
  Names state_names() const;
};

/// These two return the new node's address from the machine down. A transition is tried after those that are
/// there already. `from` is a state's address, or empty for any state.
Address add_state(Node& machine, const std::string& name);
Address add_transition(Node& machine, const Address& from, const std::string& to);

/// `after` is an edited copy of `before`. Where a state has only been renamed, its transitions follow it.
void follow_renamed_states(const Node& before, Node& after);

}  // namespace sandpit::bt
