#pragma once

#include "sandpit/core/bt/source.hpp"

namespace sandpit::io::btcpp {

/// A sentence for each node or tree that BehaviorTree.CPP would refuse, or run otherwise, for a reason that
/// lies in the tree and not in its spelling. `main` is the main tree's ID.
Warnings differences_in(const bt::Source& source, const std::string& main);

}  // namespace sandpit::io::btcpp
