#pragma once

#include "scenes/space_monster/space_monster.hpp"

/// The shape of a game: each wave asks more than the last, and ends in a lull.
namespace sandpit::scenes::space_monster {

inline constexpr int first_pouncing_wave = 3;
inline constexpr double lull_share = 0.2;  ///< Of a wave.

struct HuntWave {
  int number = 1;
  sim::Tick age = 0;
  double progress = 0;  ///< From 0 to 1.

  /// Every pack grazes then.
  bool is_lull() const { return progress >= 1 - lull_share; }
  /// How many packs go after each monster.
  int hunters() const { return number + 1; }
  /// How many bots the swarm breeds up to by grazing. That many never starve.
  int strength(const Params& params) const;
};

HuntWave wave_at(Scene::ConstContext c);
/// In cells a second.
double swarm_speed(Scene::ConstContext c);
/// At the start of a wave, it sets out a star, and makes up a swarm that has been eaten to its first size.
void open_wave(Scene::Context c);

}  // namespace sandpit::scenes::space_monster
