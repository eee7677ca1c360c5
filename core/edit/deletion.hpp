#pragma once

#include "sandpit/core/edit/references.hpp"

namespace sandpit::sim {

/// What deleting things would leave without them.
struct Deletion {
  /// In the newest trees and scripts, in the other things as they are now, and in later events.
  std::vector<Reference> references;
  /// They delete the things, and give the chosen references the replacement.
  std::vector<Value> commands;
};

/// `replacement` is a thing's name, or null.
Deletion plan_deletion(Timeline& timeline, const Names& things, const Value& replacement,
                       const Choices& choices, ScriptRedirector scripts);

}  // namespace sandpit::sim
