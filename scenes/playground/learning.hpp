#pragma once

#include "sandpit/core/bt/node_type.hpp"
#include "sandpit/core/sim/learning.hpp"

namespace sandpit::scenes::playground {

/// Without the reward, which a script defines.
sim::LearningSpec learning_spec();
void add_policy_leaf(bt::Library& library);

}  // namespace sandpit::scenes::playground
