#pragma once

#include "sandpit/core/sim/upgrade.hpp"

/// All that mingle knows of its earlier saves and trees.
namespace sandpit::scenes::mingle {

std::vector<sim::StateUpgrade> upgrades();
/// Mingle had a Wander, a Flee and an IsNear of its own. They become the general ones.
void migrate_tree(Value& tree);

}  // namespace sandpit::scenes::mingle
