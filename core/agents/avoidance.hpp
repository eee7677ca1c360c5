#pragma once

#include "sandpit/core/agents/body_grid.hpp"
#include "sandpit/core/base/map.hpp"

namespace sandpit::agents {

/// Chooses each body's velocity: the nearest to its wish that keeps off the walls, closes no more than half
/// the gap to any neighbour in one step, and meets ORCA's limits for the ten nearest. In a crush the last
/// kind gives, the farthest neighbours' first. It only looks ahead, so alone it deadlocks: see `Traffic`.
///
/// It holds only buffers. The result is the same for every instruction set.
class Avoidance {
 public:
  static constexpr std::size_t most_bodies = std::size_t{1} << 20;

  /// A velocity for each body. An empty map has no walls. Throws InputError past `most_bodies`.
  const std::vector<Vec2>& solve(std::span<const Body> bodies, const Map& map,
                                 const AvoidanceSettings& settings);
  /// The same for just one of them.
  Vec2 solve_one(int index, std::span<const Body> bodies, const Map& map, const AvoidanceSettings& settings);
  /// Those that one of the bodies of the last `solve` kept to, as eased, in order of precedence.
  std::vector<Limit> limits_on(int index, std::span<const Body> bodies, const Map& map) const;
  /// Of the last `solve`.
  const BodyGrid& grid() const { return grid_; }

 private:
  void prepare(std::span<const Body> bodies, const AvoidanceSettings& settings);

  AvoidanceSettings settings_;
  BodyGrid grid_;
  std::vector<Vec2> velocities_;
};

}  // namespace sandpit::agents
