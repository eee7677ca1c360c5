#pragma once

#include <cstdint>

namespace sandpit::script {

/// What some calls may still spend between them, in Lua's instructions. Dearer work counts as so many of
/// those, at about 5 ns each. All of it is counted, and none of it timed, so a script fails alike on every
/// run.
struct Allowance {
  static constexpr std::int64_t for_one_call = 200'000'000;
  static constexpr std::int64_t for_each_agent = 10'000;

  /// That of one tick.
  static Allowance with_agents(std::int64_t count) { return {for_one_call + for_each_agent * count}; }

  std::int64_t left = for_one_call;
  const char* span = "one tick";  ///< What it is for, as an error says it.
};

}  // namespace sandpit::script
