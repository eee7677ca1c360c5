#include "sandpit/core/runtime/dialect.hpp"

#include "sandpit/core/runtime/detail/lua/members.hpp"

namespace sandpit::runtime {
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
       "(fun(agent: agent, world: world): number[]), size?: integer, grid?: integer, actions?: {name: "
       "string, run: fun(agent: agent, world: world)}[]}",
       "After each tick a learner gets its reward, and what its score has risen by; or when_gone, once it "
       "has died "
       "or left. Observe adds size numbers from -1 to 1 to what it senses. These functions cannot change the "
       "scene. Grid adds the cells up to so many to each side of it, and each of the actions is one more "
       "button."},
      {"", "Item", "{name: string, kind: string, x: number, y: number, home: Point, carrier?: agent}",
       "A copy: writing to it changes nothing."},
      {"", "Spawn",
       "{at: Point|number[]|agent, name?: string, tree?: string, keys?: table, team?: integer, radius?: "
       "number, "
       "colour?: Colour, look?: string, speed?: number, sight?: number, fov?: number, "
       "notice?: number, hearing?: number, health?: number, facing?: number, player?: boolean}",
       "As the spawn event's."}};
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
          cat("One tick of the node ", skill.leaf.name, gives_status ? "." : ". It is false if that fails."),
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
                              "Says what an agent that learns is rewarded for. A later task takes the place "
                              "of an earlier one, but keeps its grid and actions.",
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
