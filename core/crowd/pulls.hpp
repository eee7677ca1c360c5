#pragma once

#include "sandpit/core/crowd/ground.hpp"

namespace sandpit::crowd {

/// Something to head for, from any distance.
struct Target {
  Vec2 at;
  Vec2 lead;  ///< Agents aim ahead of it by 0, 1, 2 or 3 times this, by id, and so close in from several
              ///< sides.
};

/// It pulls within its disc, or pushes if its strength is negative, and fades toward the rim.
struct Lure {
  Disc disc;
  double strength = 1;
};

/// Where a swarm likes to be. Without one it ends up running round the edge of its world, because a wall
/// turns all that meet it the same way.
struct Roost {
  Bounds area;          ///< It is the ellipse that fills this.
  double strength = 0;  ///< Of the pull toward its centre, which grows from nothing at its rim.

  Vec2 pull(Vec2 at) const {
    constexpr double full_pull_beyond = 0.4;  // As a share of the radius.
    if (strength == 0) return {};
    const Vec2 way = area.centre() - at;
    const double beyond = 2 * length({way.x / area.size().x, way.y / area.size().y}) - 1;
    return unit_or(way) * (strength * std::clamp(beyond / full_pull_beyond, 0.0, 1.0));
  }
};

/// What acts on agents from outside the crowd.
struct Pulls {
  std::vector<Target> targets;
  std::vector<Lure> lures;
  /// For wandering. Change it a few times a second: while it stays, so does each agent's whim.
  std::uint64_t seed = 0;
  std::uint64_t step_seed = 0;  ///< For a flock's noise. Change it for every step.
  Period period;                ///< Targets and lures act the short way round.
  Roost roost;                  ///< For a flock or a vector map.

  /// A unit vector toward the nearest target, or zero.
  Vec2 toward_target(Vec2 at, int id) const {
    if (targets.empty()) return {};
    const auto way_to = [&](const Target& target) { return period.short_way(target.at - at); };
    const Target& nearest = *std::ranges::min_element(
        targets, {}, [&](const Target& target) { return dot(way_to(target), way_to(target)); });
    const Vec2 way = way_to(nearest);
    constexpr double full_lead_distance = 12;
    return unit_or(way + nearest.lead * ((id & 3) * std::min(length(way) / full_lead_distance, 1.0)));
  }

  Vec2 lured(Vec2 at) const {
    Vec2 sum;
    for (const Lure& lure : lures) {
      const Vec2 way = period.short_way(lure.disc.at - at);
      if (dot(way, way) > lure.disc.radius * lure.disc.radius) continue;
      sum += unit_or(way) * (lure.strength * std::min(2 - 2 * length(way) / lure.disc.radius, 1.0));
    }
    return sum;
  }
};

}  // namespace sandpit::crowd
