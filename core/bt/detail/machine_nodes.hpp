#pragma once

#include "sandpit/core/bt/tree.hpp"

/// StateMachine, State and Transition, and what the compiler does for them.
namespace sandpit::bt::detail {

void add_machine_nodes(Library& library);

/// Throws InputError if the node is a part of a machine, or a child of one, and does not fit there. The two
/// above it may be null.
void check_place_in_machine(const Node& node, const Node* parent, const Node* grandparent);
/// A sentence for each state that no transition leads to.
Warnings unreachable_states(const Node& machine);
/// Once the steps are complete: gives each machine and state the table of its transitions.
void link_machines(Tree& tree);

}  // namespace sandpit::bt::detail
