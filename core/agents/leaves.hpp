#pragma once

#include "sandpit/core/bt/node_type.hpp"

namespace sandpit::agents {

/// GoTo, Patrol, CanSee and the rest, as docs/reference/nodes.md lists them. Their host is a `Stage`, and a
/// mind's agent is its character's id.
void add_leaves(bt::Library& library);

}  // namespace sandpit::agents
