#pragma once

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/interruption.hpp"
#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit::lab::detail {

/// Runs `work`, which calls the function that it is given after each tick. Throws InputError if one tick
/// takes far longer than any budget allows: a hand-in may have found work that Lua does not let us count.
template <class Work>
void with_watchdog(const Work& work) {
  constexpr int longest_tick_seconds = 60;
  Stopwatch since_tick;
  const Interruption interruption([&since_tick] { return since_tick.seconds() > longest_tick_seconds; });
  try {
    work([&since_tick] { since_tick.restart(); });
  } catch (const Interrupted&) {
    throw InputError(cat("it was broken off, since one tick took over ", longest_tick_seconds, " s"));
  }
}

}  // namespace sandpit::lab::detail
