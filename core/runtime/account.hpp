#pragma once

#include "sandpit/core/runtime/state.hpp"
#include "sandpit/core/sim/agents.hpp"

/// What the editor tells of one agent: why it acts, and what happens to it.
namespace sandpit::runtime {

/// Such as "Ann is in Pursue, since CanSee succeeded 1.2 s ago."
sim::Picture::Notice explanation(const State& state, const bt::Forest& forest,
                                 const agents::Character& character, std::int64_t tick);
/// Adds that for the selected agent, if there is one.
void explain_selection(const State& state, const bt::Forest& forest, std::int64_t tick, sim::Canvas& canvas);
/// Of the latest tick. The agent may have died in it.
std::vector<sim::Incident> incidents_of(const State& state, int agent);

}  // namespace sandpit::runtime
