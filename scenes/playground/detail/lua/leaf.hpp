#pragma once

#include "scenes/playground/detail/lua/program.hpp"

namespace sandpit::scenes::playground::lua {

/// A node type whose host is a Play, which must have the scripts that declared it.
bt::NodeType node_type_of(const LeafDefinition& leaf);

}  // namespace sandpit::scenes::playground::lua
