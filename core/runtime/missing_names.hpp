#pragma once

#include "sandpit/core/runtime/play.hpp"

namespace sandpit::runtime {

/// Notes the names in the given tree that no thing has. A node that runs reports its own, and this finds
/// those in branches that may never run. It leaves out any name that a script might give to a thing.
void note_missing_names(Play& play, const bt::Tree& tree);

}  // namespace sandpit::runtime
