#pragma once

#include "tests/support/support.hpp"

namespace sandpit::test {

/// Counts and sizes are capped, so that the suites stay quick.
double capped_max(const ParamSpec& spec);
sim::Document capped(sim::Document start);
/// It may well be refused.
Value random_command(Random& random, const sim::SceneInfo& info, Bounds bounds);

}  // namespace sandpit::test
