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

/// What acts on agents from outside the crowd.
struct Pulls {
  std::vector<Target> targets;
  std::vector<Lure> lures;
  /// For wandering. Change it a few times a second: while it stays, so does each agent's whim.
  std::uint64_t seed = 0;

  /// A unit vector toward the nearest target, or zero.
  Vec2 toward_target(Vec2 at, int id) const {
    if (targets.empty()) return {};
    const Target& nearest = *std::ranges::min_element(
        targets, {}, [at](const Target& target) { return dot(target.at - at, target.at - at); });
    const Vec2 way = nearest.at - at;
    constexpr double full_lead_distance = 12;
    return unit_or(way + nearest.lead * ((id & 3) * std::min(length(way) / full_lead_distance, 1.0)));
  }

  Vec2 lured(Vec2 at) const {
    Vec2 sum;
    for (const Lure& lure : lures) {
      if (!lure.disc.contains(at)) continue;
      const Vec2 way = lure.disc.at - at;
      sum += unit_or(way) * (lure.strength * std::min(2 - 2 * length(way) / lure.disc.radius, 1.0));
    }
    return sum;
  }
};

}  // namespace sandpit::crowd
