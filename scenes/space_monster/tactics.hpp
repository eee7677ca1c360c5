#pragma once

#include "scenes/space_monster/waves.hpp"

/// roles.cpp decides what each pack is for, tactics.cpp where that takes it, and formation.cpp how its bots
/// follow.
namespace sandpit::scenes::space_monster {

/// Null if none can be smelled from there.
const Bait* nearest_bait(const State& state, Vec2 at);
Forecast forecast_of(Scene::ConstContext c, const Monster& monster);
Forecast::Meeting meeting_of(Scene::ConstContext c, const Pack& pack, const Forecast& forecast);
void aim_packs(Scene::Context c);
/// The continuum has four groups, so packs share them by role.
int group_of(const Pack& pack);
/// Bends each bot toward its pack's aim and its own place in the pack. The model that moves the bots then
/// keeps them apart.
void steer_packs(Scene::Context c);

}  // namespace sandpit::scenes::space_monster
