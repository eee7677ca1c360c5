#pragma once

#include "sandpit/core/crowd/pulls.hpp"

namespace sandpit::crowd {

struct VectorMapRules {
  double speed = 5;   ///< Cells a second.
  double decay = 12;  ///< The field falls by a factor of e this many times a second.
  double avoidance = 1;
  double following = 1;  ///< Of the velocity that others left.
  double gathering = 1;  ///< Toward the side that has more company.
  double wall_avoidance = 1;
  double target = 1;
};

/// Agents that never look at each other. Each imprints its position and velocity on a field that decays, and
/// steers by what the others have left there, so a crowded place costs no more than an empty one.
class VectorMap {
 public:
  /// What was left at a place, averaged over the recent past.
  struct Reading {
    double presence = 0;  ///< Agents for each cell.
    Vec2 slope;           ///< Of the presence.
    Vec2 flow;            ///< Presence times velocity.
  };
  struct Steering {
    Vec2 avoidance, following, gathering, outside;
  };

  /// One step of a sixtieth of a second.
  void step(Agents& agents, const Ground& ground, const VectorMapRules& rules, const Pulls& pulls = {});
  /// Accelerations, in cells a second squared.
  Steering steering(int index, const Agents& agents, const Ground& ground, const VectorMapRules& rules,
                    const Pulls& pulls) const;
  Reading read(Vec2 at) const;
  /// On a ground that may wrap.
  Reading read(Vec2 at, Period period) const;
  /// Starts anew if the ground has another size.
  void conform(const Ground& ground);

  void fields(Archive& a);
  bool fits(const Ground& ground) const;

 private:
  struct Footprint;
  static Footprint footprint(Vec2 at, Cell extent, Period period);
  Reading read(const Footprint& place) const;
  void imprint(const Agents& agents, float keep, Period period);

  Cell extent_;
  std::vector<float> texels_;  ///< Presence, flow x and flow y for each.
};

}  // namespace sandpit::crowd
