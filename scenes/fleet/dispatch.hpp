#pragma once

#include "scenes/fleet/fleet.hpp"

/// Keeps the state's plan in step with the agents, their goals and the walls. The planner in the scratch is
/// only a cache of that plan.
namespace sandpit::scenes::fleet {

/// Whether a cell is that end of some agent, such as `&Robot::goal`.
bool is_taken(const State& state, Cell Robot::* end, Cell cell);

void plan_afresh(Scene::Context c);
/// After an edit of the map. A plan that is still good is kept, with the work that has gone into it.
void replan_if_needed(Scene::Context c);
void improve_plan(Scene::Context c);
/// Each agent sets off for the next cell of its path.
void begin_step(Scene::Context c);
/// For those that are home.
void hand_out_goals(Scene::Context c);

}  // namespace sandpit::scenes::fleet
