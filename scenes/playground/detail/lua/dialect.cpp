#include "scenes/playground/detail/lua/dialect.hpp"

#include "scenes/playground/detail/lua/members.hpp"

namespace sandpit::scenes::playground::lua {
namespace {

std::vector<sim::ScriptWord> own_types() {
  return {
      {"", "Place", "Point|number[]|agent|string",
       "A point, an agent, or a thing's name. Two numbers in a row do too, as in world.is_wall(3, 4)."},
      {"", "DoorState", R"("open"|"shut"|"locked")", "A shut door opens for whoever walks into it."},
      {"", "Event", "{type: string, by?: agent, to?: agent, name?: string}",
       "Its type is attack, tag, death, take, drop, door or signal, and its name that of the item, door or "
       "signal."},
      {"", "Task",
       "{help?: string, reward?: (fun(agent: agent, world: world): number|nil), score?: (fun(agent: agent, "
       "world: "
       "world): number|nil), done?: (fun(agent: agent, world: world): boolean|nil), when_gone?: number, "
       "observe?: "
       "(fun(agent: agent, world: world): number[]), size?: integer}",
       "After each tick a learner gets its reward, and what its score has risen by; or when_gone, once it "
       "has died "
       "or left. Observe adds size numbers from -1 to 1 to what it senses. They all only look."},
      {"", "Item", "{name: string, kind: string, x: number, y: number, home: Point, carrier?: agent}",
       "A copy: writing to it changes nothing."},
      {"", "Spawn",
       "{at: Point|number[]|agent, name?: string, tree?: string, keys?: table, team?: integer, radius?: "
       "number, "
       "speed?: number, sight?: number, fov?: number, "
       "notice?: number, hearing?: number, health?: number, facing?: number, player?: boolean}",
       "As the spawn event's."}};
}

}  // namespace

const scripting::Dialect& dialect() {
  static const scripting::Dialect words{
      scripting::joined({scripting::declaring_members(), rule_members(), world_members(), scenery_members(),
                         agent_fields(), agent_functions(), scripting::port_members(),
                         scripting::draw_members(), painted_members()}),
      own_types(), []() -> const sim::SceneInfo& { return sim::WorldOf<Scene>::type().info; },
      [](const bt::Visit& visit) -> scripting::Session& {
        return static_cast<Play&>(visit.host<agents::Stage>());
      }};
  return words;
}

}  // namespace sandpit::scenes::playground::lua
