#pragma once

#include "scenes/scripting/program.hpp"

namespace sandpit::scenes::scripting {

/// A node type whose host's Session must have the scripts that declared it.
bt::NodeType node_type_of(const LeafDefinition& leaf);

}  // namespace sandpit::scenes::scripting
