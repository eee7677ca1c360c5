#pragma once

#include "sandpit/core/base/params.hpp"

namespace sandpit::agents {

/// The gap between two bodies, or a body and a thing, across which hands work.
inline constexpr double arms_reach = 0.6;

/// The most that a character may do whose brain is not trusted, whatever its nodes ask for.
struct Limits {
  double tag_reach = arms_reach;
  double tag_seconds = 3;
  bool tag_stops = false;
  double attack_damage = 25;
  double attack_reach = arms_reach;
  double attack_every = 0.6;
  double loudness = 8;
  bool avoidance = true;

  void declare(Declarer& field);
};

}  // namespace sandpit::agents
