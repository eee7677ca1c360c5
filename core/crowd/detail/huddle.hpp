#pragma once

#include "sandpit/core/crowd/quadtree.hpp"

namespace sandpit::crowd::detail {

/// The surroundings of a few dozen agents that stand close together. The candidates are sifted once for them
/// all, and those that are left are packed in 16 bits, so that one multiplication serves two of them.
struct Huddle {
  /// What keeps places within 16 bits and sums within 32. Velocities must fit 16 bits too.
  static constexpr int widest = 24'000;  ///< In units.
  static constexpr int most_candidates = 1 << 16;
  /// `gather` reads up to so many places past the end of a span.
  static constexpr int overrun = batch_size;

  /// The candidates in the two halves of a list, side by side. Each word holds two numbers of 16 bits.
  struct Pairs {
    std::vector<std::int32_t> places;            ///< Of each candidate: x and y, from the centre.
    std::vector<std::int32_t> velocities;        ///< Of each.
    std::vector<std::int32_t> xs, ys, vxs, vys;  ///< Of each pair.
    int count = 0;                               ///< Of pairs.
  };

  /// `around` holds the agents that will ask.
  void gather(const Agents& candidates, std::span<const Span> spans, Quadtree::Box around,
              const Reach& reach);
  /// Adds what was gathered to the sums of a batch of those agents.
  void add_to(Batch& batch, const Reach& reach) const;

  Cell centre;
  Pairs rim;    ///< Within the reach of some, perhaps.
  Pairs close;  ///< In the personal space of some, perhaps. They have no velocities.
  /// Of those within everyone's reach: a count, offsets from the centre, and velocities.
  std::array<std::int64_t, Batch::push_x> shared{};
};

}  // namespace sandpit::crowd::detail
