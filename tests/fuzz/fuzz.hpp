#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "sandpit/core/base/error.hpp"

namespace sandpit::fuzz {

/// Each target defines it. An InputError is a fair answer; any other exception, or a sanitizer's report, is a
/// fault.
void try_input(const std::string& bytes);

inline void insist(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "Not so: %s\n", what);
  std::abort();
}

/// Whether `action` ran to its end.
template <class Action>
bool accepts(Action action) {
  try {
    action();
  } catch (const InputError&) {
    return false;
  }
  return true;
}

}  // namespace sandpit::fuzz

// NOLINTNEXTLINE(misc-definitions-in-headers): each program includes this once.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  sandpit::fuzz::accepts([=] { sandpit::fuzz::try_input({data, data + size}); });
  return 0;
}
