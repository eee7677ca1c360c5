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

}  // namespace

void run_starts(Play& play) {
  Names& started = play.c.state.started;
  Names starting;
  for (const int rule : play.declarations().on_start) {
    const std::string& script = play.c.scratch.program->machine().script_of(rule);
    if (std::ranges::count(started, script) > 0) continue;
    if (!play.call(rule, script::the_world, give_world)) return;
    starting.push_back(script);
  }
  started.insert(started.end(), starting.begin(), starting.end());
}

void run_rules(Play& play) {
  const Declarations& declared = play.declarations();
  for (const int rule : declared.on_tick) play.call(rule, script::the_world, give_world);
  // Those that the rules themselves bring about wait for the next tick.
  play.c.state.latest_deeds = std::exchange(play.cast.deeds, {});
  for (const agents::Deed& deed : play.c.state.latest_deeds) {
    if (play.c.scratch.on_deed) play.c.scratch.on_deed(deed);
    const auto give = [&deed](Call& call) {
      give_world(call);
      call.give_value(event_value(deed));
    };
    for (const int rule : declared.on_event) play.call(rule, script::the_world, give);
  }
}

Members rule_members() {
  using script::of_sandpit;
  return {
      {of_sandpit, "on_start", "fun(rule: fun(world: world))",
       "Runs once, in the first tick, before any tree.",
       [](Call& call) { script::declare_rule(call, &Declarations::on_start); }},
      {of_sandpit, "on_tick", "fun(rule: fun(world: world))",
       "Runs in each tick, after the trees and before anyone moves.",
       [](Call& call) { script::declare_rule(call, &Declarations::on_tick); }},
      {of_sandpit, "on_event", "fun(rule: fun(world: world, event: Event))",
       "Runs after on_tick, for each attack, tag, death, item, door and signal. The dead are removed only "
       "after it.",
       [](Call& call) { script::declare_rule(call, &Declarations::on_event); }}};
}

}  // namespace sandpit::runtime::lua
