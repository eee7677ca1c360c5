#pragma once

#include <cstddef>

namespace sandpit::test {

/// How often this thread has called `operator new`.
std::size_t allocations();

}  // namespace sandpit::test
