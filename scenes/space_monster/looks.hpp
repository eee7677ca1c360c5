#pragma once

#include "scenes/space_monster/space_monster.hpp"

/// What the parts of the picture share.
namespace sandpit::scenes::space_monster {

sim::Hue hue_of(int player);
/// It tells what a touch would bring: red bites, purple can be raided, and blue is on the run.
sim::Hue hue_of(const Pack& pack);
/// For animation. It starts over now and then, so that it keeps its precision.
inline double seconds_of(sim::Tick tick) { return static_cast<double>(tick % 360'000) * sim::tick_seconds; }

/// The monsters, their bait and the swarm, as metaballs.
void draw_bodies(Scene::ConstContext c, sim::Canvas& canvas);
/// The camera, gauges, sounds and messages of one player.
void show_own(Scene::ConstContext c, sim::Canvas& canvas, const Monster& own);

}  // namespace sandpit::scenes::space_monster
