#pragma once

#include "scenes/playground/play.hpp"

/// Calls what scripts have declared, other than their leaves.
namespace sandpit::scenes::playground::lua {

void run_starts(Play& play);
/// Those for each tick, and then those for each of the cast's deeds, which it takes.
void run_rules(Play& play);
/// To the built-in ones. Both throw ScriptError.
void add_metrics(const Scene::ConstContext& c, std::vector<double>& values);
void draw_layers(const Scene::ConstContext& c, sim::Canvas& canvas);

}  // namespace sandpit::scenes::playground::lua
