#include "sandpit/core/runtime/detail/lua/rules.hpp"

#include "sandpit/core/runtime/detail/lua/members.hpp"

namespace sandpit::runtime::lua {
namespace {

using script::Declarations;
using script::give_world;

Value event_value(const agents::Deed& deed) {
  Value event = Value::Object{{"type", enum_names(deed.kind)[static_cast<int>(deed.kind)]}};
  if (deed.by != nobody) event.set("by", bt::datum_value(bt::AgentId{deed.by}));
  if (deed.to != nobody) event.set("to", bt::datum_value(bt::AgentId{deed.to}));
  if (!deed.name.empty()) event.set("name", deed.name);
  return event;
}

/// The teams whose hand-ins have a script.
std::vector<int> scripted_teams(Play& play) {
  std::vector<int> teams;
  for (const sim::HandIn& hand_in : play.declarations().contest.hand_ins) {
    if (!hand_in.script.empty()) teams.push_back(hand_in.team);
  }
  return teams;
}

void run_starts_of(Play& play, int team) {
  Names& started = play.c.state.started;
  Names starting;
  for (const int rule : play.declarations(team).on_start) {
    const std::string& script = play.c.scratch.program->of_team(team)->machine().script_of(rule);
    if (std::ranges::count(started, script) > 0) continue;
    if (!play.call_for({team, team}, rule, script::the_world, give_world)) return;
    starting.push_back(script);
  }
  started.insert(started.end(), starting.begin(), starting.end());
}

void run_ticks_of(Play& play, int team) {
  for (const int rule : play.declarations(team).on_tick)
    play.call_for({team, team}, rule, script::the_world, give_world);
}

void tell_of(Play& play, int team, const agents::Deed& deed) {
  const auto give = [&deed](Call& call) {
    give_world(call);
    call.give_value(event_value(deed));
  };
  for (const int rule : play.declarations(team).on_event)
    play.call_for({team, team}, rule, script::the_world, give);
}

/// What one of the team has done, or has had done to it.
bool concerns(Play& play, int team, const agents::Deed& deed) {
  const auto is_its_own = [&](int id) {
    return play.find(id) != nullptr && play.find(id)->traits.team == team;
  };
  return is_its_own(deed.by) || is_its_own(deed.to);
}

}  // namespace

void run_starts(Play& play) {
  run_starts_of(play, script::the_rules);
  for (const int team : scripted_teams(play)) run_starts_of(play, team);
}

void run_rules(Play& play) {
  // The rules come after the hand-ins, as they do after the trees, and so have the last word.
  const std::vector<int> teams = scripted_teams(play);
  for (const int team : teams) run_ticks_of(play, team);
  run_ticks_of(play, script::the_rules);
  // Those that the rules themselves bring about wait for the next tick.
  play.c.state.latest_deeds = std::exchange(play.cast.deeds, {});
  for (const agents::Deed& deed : play.c.state.latest_deeds) {
    if (play.c.scratch.on_deed) play.c.scratch.on_deed(deed);
    tell_of(play, script::the_rules, deed);
    for (const int team : teams) {
      if (concerns(play, team, deed)) tell_of(play, team, deed);
    }
  }
}

Members rule_members() {
  using script::of_sandpit;
  return {{of_sandpit, "on_start", "fun(rule: fun(world: world))",
           "Registers a function that runs once, in the first tick, before any tree. Even at tick 0, "
           "metrics, layers and observations show its effects.",
           [](Call& call) { script::declare_rule(call, &Declarations::on_start); }},
          {of_sandpit, "on_tick", "fun(rule: fun(world: world))",
           "Registers a function that runs in every tick, after the trees and before the agents move.",
           [](Call& call) { script::declare_rule(call, &Declarations::on_tick); }},
          {of_sandpit, "on_event", "fun(rule: fun(world: world, event: Event))",
           "Registers a function that runs after on_tick for each attack, tag, death, signal, and use of an "
           "item or door. Dead agents are removed only afterwards.",
           [](Call& call) { script::declare_rule(call, &Declarations::on_event); }}};
}

}  // namespace sandpit::runtime::lua
