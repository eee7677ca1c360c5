#include "sandpit/core/runtime/playground.hpp"

namespace sandpit::runtime {
namespace {

bool sees_an_enemy(const agents::Character& character) {
  return std::ranges::any_of(character.memory.sightings(), &agents::Sighting::is_agent_in_sight);
}

}  // namespace

void Params::declare(Declarer& param) {
  param.group("Every agent");
  param(memory_span, {.name = "memory_span",
                      .help = "How long agents remember sightings, noises and signals.",
                      .min = 0.1,
                      .max = 600,
                      .unit = "s",
                      .logarithmic = true});
  param(footstep_range, {.name = "footstep_range",
                         .help = "How far footsteps can be heard when an agent moves at top speed. Below "
                                 "0.55 of its top speed, an agent is silent.",
                         .min = 0,
                         .max = 32,
                         .unit = "cells"});
  param(route_effort, {.name = "route_effort",
                       .help = "The pathfinding budget: how many nodes are searched in one tick, for all "
                               "agents together. Further requests wait for a later tick.",
                       .min = 100,
                       .max = 1e6,
                       .logarithmic = true});
  param(routing, {.name = "routing",
                  .help = "Whether agents find routes on the grid or on a navmesh, which gives the shortest "
                          "route at any angle. A map with terrain costs always uses the grid.",
                  .choices = agents::routing_names});
  param.group("Clock");
  param(clock_day, {.name = "clock_day",
                    .help = "The length of one day on the clock that trees read as world.hour.",
                    .min = 1,
                    .max = 86'400,
                    .unit = "s",
                    .logarithmic = true});
  param(clock_start,
        {.name = "clock_start", .help = "The time of day at tick 0.", .min = 0, .max = 24, .unit = "h"});
}

void Playground::create(Context c) {
  constexpr Cell bare_size{40, 24};
  if (c.map.empty()) c.map = Map(bare_size.x, bare_size.y);
  c.state.minds = {*c.forest, c.seed};
  c.state.random = Random(c.seed);
}

void Playground::step(Context c) {
  State& state = c.state;
  if (state.is_over) return;
  Play play(c);
  play.begin_tick();
  play.think();
  play.run_rules();
  play.reap();
  if (state.control.agent != nobody) play.obey(state.control);
  for (Pilot& pilot : state.pilots) {
    if (!pilot.is_leafs) play.obey(pilot.control);
  }
  play.end_tick();
}

std::vector<double> Playground::metrics(ConstContext c) {
  constexpr double walking_pace = 0.1;
  const agents::Cast& cast = c.state.cast;
  const auto count = [](const auto& all, const auto& counts) {
    return static_cast<double>(std::ranges::count_if(all, counts));
  };
  const agents::Walkers& bodies = cast.traffic.walkers();
  std::vector<double> values{
      static_cast<double>(bodies.size()),
      count(bodies,
            [](const agents::Walker& body) { return length(body.velocity) > walking_pace * body.speed; }),
      count(bodies, [](const agents::Walker& body) { return body.is_stuck(sim::ticks_per_second); }),
      count(cast.characters(), sees_an_enemy),
      static_cast<double>(cast.traffic.routes_awaited()),
      c.state.is_over ? 1.0 : 0.0};
  if (c.scripting.scripts) Play(c).add_metrics(values);
  return values;
}

std::vector<sim::Forfeit> Playground::forfeits(const State& state) {
  std::vector<sim::Forfeit> all;
  for (const Team& team : state.teams) {
    if (!team.forfeit.empty()) all.push_back({team.number, team.forfeit});
  }
  return all;
}

void Playground::agents(ConstContext c, const sim::AgentVisitor& visit) {
  for (const agents::Character& character : c.state.cast.characters()) {
    const agents::Walker& body = c.state.cast.body_of(character);
    visit({character.id, character.name, character.traits.team, body.position, body.velocity,
           c.state.state_of(character)});
  }
}

}  // namespace sandpit::runtime
