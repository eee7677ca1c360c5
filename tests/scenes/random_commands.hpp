#pragma once

#include "tests/support/support.hpp"

namespace sandpit::test {

/// Counts and sizes are capped, so that the suites stay quick.
double capped_max(const ParamSpec& spec);
sim::Document capped(sim::Document start);
/// Most make sense in that world, but it may refuse any.
Value random_command(Random& random, const sim::World& world, sim::Scratch& scratch, Bounds bounds);

}  // namespace sandpit::test
