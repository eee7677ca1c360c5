#pragma once

#include "sandpit/core/script/program.hpp"

namespace sandpit::script {

/// A node type whose host's Session must have the scripts that declared it.
bt::NodeType node_type_of(const LeafDefinition& leaf);

}  // namespace sandpit::script
