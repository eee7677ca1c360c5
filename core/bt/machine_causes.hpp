#pragma once

#include "sandpit/core/bt/causes.hpp"

/// Why a state machine is in one state, and not in another. All the numbers are steps of the view's tree.
namespace sandpit::bt {

/// These two give `no_step` if there is none. A state whose body has ended is current until the next tick.
int current_state(const MindView& view, int machine);
int last_fired_transition(const MindView& view, int machine);
/// Those that can leave the state, in the order in which they are tried: the machine's own, and then the
/// state's.
std::vector<int> transitions_from(const MindView& view, int state);

/// Such as "CanSee succeeded". It holds on the tick that the transition fires, and until the next.
Cause why_fired(const MindView& view, int transition);
/// A whole sentence on whether a transition from the current state fires, and why.
Cause verdict_on(const MindView& view, int transition);

/// A whole sentence on a state that is not current, or on a transition that was not tried. Nothing for any
/// other step, or if its machine is not running.
std::optional<Cause> why_machine_passes_over(const MindView& view, int step);

}  // namespace sandpit::bt
