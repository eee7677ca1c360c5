#pragma once

#include "sandpit/core/edit/references.hpp"

/// References that are changed at one tick, by commands.
namespace sandpit::sim::detail {

/// For the starting keys and locks of a world's things, other than the `skipped` ones, and for its networks.
/// `events` are those of its document.
std::vector<Value> redirect_properties(const World& world, Scratch& scratch, const Events& events,
                                       const ReferenceFinder& finder, const NameSet& skipped);
/// For {name: tree} and {name: text}, either of which may be null, and for the scripts' parameters.
std::vector<Value> redirect_code(const Value* trees, const Value* scripts, const Value& script_params,
                                 const ReferenceFinder& finder);

}  // namespace sandpit::sim::detail
