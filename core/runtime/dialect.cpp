#include "sandpit/core/runtime/dialect.hpp"

#include "sandpit/core/runtime/detail/lua/members.hpp"

namespace sandpit::runtime {
namespace {

std::vector<sim::ScriptWord> own_types() {
  return {
      {"", "Place", "Point|number[]|agent|string",
       "A point, an agent, or a thing's name. You can also pass x and y as two arguments, as in "
       "world.is_wall(3, 4)."},
      {"", "DoorState", R"("open"|"shut"|"locked")",
       "The state of a door. A shut door opens when an agent walks into it, and a locked door acts as a "
       "wall."},
      {"", "Event", "{type: string, by?: agent, to?: agent, name?: string}",
       "What sandpit.on_event receives. The type is attack, tag, death, take, drop, door or signal. The "
       "agent by did it to the agent to, and name is the name of the item, door or signal."},
      {"", "Task",
       "{help?: string, reward?: (fun(agent: agent, world: world): number|nil), score?: (fun(agent: agent, "
       "world: "
       "world): number|nil), done?: (fun(agent: agent, world: world): boolean|nil), when_gone?: number, "
       "observe?: "
       "(fun(agent: agent, world: world): number[]), size?: integer, grid?: integer, actions?: {name: "
       "string, run: fun(agent: agent, world: world)}[]}",
       "A reinforcement learning task. After each tick, a learner is given reward plus the rise in score, or "
       "when_gone if it has died or left. done ends its episode. observe returns size extra observations, "
       "each from -1 to 1. These functions cannot change the scene. grid adds the cells within that distance "
       "to the observation, and actions adds more actions."},
      {"", "Item", "{name: string, kind: string, x: number, y: number, home: Point, carrier?: agent}",
       "A description of an item. It is a copy, so writing to it does not change the item."},
      {"", "Spawn",
       "{at: Point|number[]|agent, name?: string, tree?: string, keys?: table, team?: integer, radius?: "
       "number, "
       "colour?: Colour, look?: string, speed?: number, sight?: number, fov?: number, "
       "notice?: number, hearing?: number, health?: number, facing?: number, player?: boolean}",
       "The settings of a new agent. They mean the same as the fields of the playground's spawn event."}};
}

bool is_required(const ParamSpec& port) { return port.required || bt::key_in(port.default_value); }
bool takes_an_agent(const ParamSpec& port) { return port.picks == Names{"agent"}; }

/// Gives a skill's ports the arguments of a call, in order.
class Arguments final : public bt::Ports::Binder {
 public:
  explicit Arguments(script::Call& call) : call_(call) {}

  Value input(const ParamSpec& port, bt::Slot& /*slot*/) override { return constant(port); }
  Value constant(const ParamSpec& port) override {
    constexpr double largest = 1e9;  // A port's own limit is that of its slider.
    if (!is_required(port) && call_.skips()) return port.default_value;
    if (takes_an_agent(port)) return bt::datum_value(bt::AgentId{call_.agent()});
    switch (port.type) {
      case ParamType::boolean: return call_.flag();
      case ParamType::integer: return static_cast<int>(call_.number_within(port.min, port.max));
      case ParamType::number: return call_.number_within(port.min, largest);
      case ParamType::text: return script::read_words(call_);
      default: return value_of(script::read_place(call_));
    }
  }
  bt::Slot key(const ParamSpec& /*port*/) override { return {}; }

 private:
  script::Call& call_;
};

const char* lua_type_of(const ParamSpec& port) {
  if (takes_an_agent(port)) return "agent";
  switch (port.type) {
    case ParamType::boolean: return "boolean";
    case ParamType::integer: return "integer";
    case ParamType::number: return "number";
    case ParamType::text: return "string";
    default: return "Place";
  }
}

script::Member method_of(const agents::Skill& skill) {
  const bool gives_status = skill.answer == agents::Answer::status;
  Names arguments;
  for (const ParamSpec& port : skill.leaf.params)
    arguments.push_back(cat(port.name, is_required(port) ? ": " : "?: ", lua_type_of(port)));
  const auto run = [skill, gives_status](script::Call& call) {
    const agents::Actor actor(skill.leaf.is_condition ? play_of(call) : changing(call), self_of(call).id);
    // The dearest of them tells each agent of a team.
    constexpr int cost_of_asking = 50;
    call.charge(skill.leaf.is_condition ? cost_of_asking
                                        : lua::cost_of_adding + std::ssize(actor.stage.cast.characters()));
    Arguments given(call);
    bt::Ports ports(&given);
    const bt::Status status = skill.use(skill.leaf.build(ports).get(), actor);
    if (gives_status) return call.give(bt::status_names[static_cast<int>(status)]);
    call.give(status != bt::Status::failure);
  };
  return {script::of_agent, skill.method,
          cat("fun(", join(arguments), "): ", gives_status ? "Status" : "boolean"),
          cat("Runs one tick of the node ", skill.leaf.name,
              gives_status ? "." : ", and returns false if the node fails."),
          run};
}

}  // namespace

script::Dialect dialect_with(const std::vector<agents::Skill>& skills, const script::Members& members,
                             const std::vector<sim::ScriptWord>& types) {
  script::Members methods;
  std::ranges::transform(agents::general_skills(), std::back_inserter(methods), method_of);
  std::ranges::transform(skills, std::back_inserter(methods), method_of);
  std::vector<sim::ScriptWord> all_types = own_types();
  all_types.insert(all_types.end(), types.begin(), types.end());
  return {script::joined({script::declaring_members(), lua::rule_members(), lua::world_members(),
                          lua::scenery_members(), lua::agent_fields(), lua::agent_functions(), methods,
                          members, script::port_members(), script::draw_members(), lua::painted_members()}),
          {},
          all_types,
          [](const bt::Visit& visit) -> script::Session& { return play_of(visit); }};
}

const script::Dialect& playground_dialect() {
  static const script::Dialect words = [] {
    const script::Member task{script::of_sandpit, "task", "fun(task: Task)",
                              "Defines the reward for agents that learn. A later task replaces an earlier "
                              "one, but keeps its grid and actions.",
                              script::declare_task};
    script::Dialect own = dialect_with({}, script::joined({{task}, lua::contest_members()}));
    own.hand_in_members = lua::fenced(own.members);
    return own;
  }();
  return words;
}

Play& changing(const script::Call& call) {
  script::check_may_change(call);
  return play_of(call);
}

agents::Character& self_of(const script::Call& call) { return lua::character_of(call, call.self()); }

}  // namespace sandpit::runtime
