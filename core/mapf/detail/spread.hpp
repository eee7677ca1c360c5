#pragma once

#include <cstddef>
#include <cstdint>

namespace sandpit::mapf::detail {

/// The widest vector that `spread` uses. A wave's bytes are a multiple of it.
inline constexpr std::size_t spread_bytes = 32;

/// Where an agent can be at each time, as one bitset after another, each over the same part of the floor.
struct Wave {
  std::uint8_t* reached;  ///< That of time 0, which is given, with `gap` bytes of zeros on each side.
  std::size_t bytes;      ///< Of one.
  std::size_t gap;        ///< At least a row and a word, and a multiple of `spread_bytes`.
  std::size_t row_bytes;
  const std::uint8_t* free;  ///< The same part of the Reservations of time 0.
  std::size_t plane_bytes;
  std::size_t goal_bit;
  int earliest;
  int latest;

  std::uint8_t* at(int time) const { return reached + time * (bytes + gap); }
};

/// Fills in the later times. Returns the first from `earliest` to `latest` at which it holds the goal, or -1.
int spread(const Wave& wave);

}  // namespace sandpit::mapf::detail
