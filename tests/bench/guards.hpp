#pragma once

#include "tests/support/level.hpp"

namespace sandpit::bench {

/// Each guard has three points of its own to patrol. For each hundred there is an intruder, which runs about.
test::Level guarded_level(int count, int side);

}  // namespace sandpit::bench
