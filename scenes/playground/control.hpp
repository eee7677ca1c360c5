#pragma once

#include "sandpit/core/agents/actor.hpp"
#include "scenes/playground/play.hpp"

/// What a person, a learner and a Policy leaf all do to an agent.
namespace sandpit::scenes::playground {

/// Halts its tree, and stops it.
void take_from_its_tree(Play& play, int id);
/// Moves it for this tick.
void obey(Play& play, Control& control);
/// Moves all that have been taken over.
void obey_all(Play& play);
void press_use(const agents::Actor& actor);
void press_attack(const agents::Actor& actor);

}  // namespace sandpit::scenes::playground
