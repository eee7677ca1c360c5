#include "sandpit/core/agents/skill.hpp"
#include "sandpit/core/runtime/playground.hpp"

namespace sandpit::runtime {
namespace {

using agents::Actor;
using agents::Door;

constexpr double sneaking_pace = 0.5;
static_assert(sneaking_pace < agents::quiet_pace);

/// Says whether an agent is then taken over.
bool take_the_player(const Context& c) {
  if (c.state.control.agent != nobody) return true;
  const auto player = std::ranges::find_if(c.state.roles, &Role::is_player);
  if (player == c.state.roles.end()) return false;
  Play(c).take_over(c.state.cast.characters()[player - c.state.roles.begin()].id);
  return true;
}

bool work_a_door(const Actor& actor) {
  for (Door& door : actor.stage.cast.scenery.doors) {
    if (!actor.can_reach(door)) continue;
    const Door::State wanted = door.state == Door::State::open ? Door::State::shut : Door::State::open;
    if (actor.may_set(door, wanted)) {
      actor.stage.set_door(door, wanted, &actor.self);
    } else {
      actor.say(cat("I need: ", door.key), 1.5);
    }
    return true;
  }
  return false;
}

void press_use(const Actor& actor) {
  for (agents::Item& item : actor.stage.cast.scenery.items) {
    if (actor.take(item)) return;
  }
  if (!work_a_door(actor)) actor.drop("");
}

/// With the constants of the first Attack in its tree, if there is one.
agents::Attack weapon_of(const Context& c, int agent) {
  agents::Attack weapon;
  const bt::Mind* mind = c.state.minds.find(agent);
  if (mind == nullptr) return weapon;
  const std::vector<const bt::Node*>& nodes = c.forest->trees[mind->tree].origins;
  const auto node = std::ranges::find(nodes, std::string_view(agents::Attack::name), &bt::Node::type);
  if (node == nodes.end()) return weapon;
  for (const auto& [name, port] :
       {std::pair("damage", &weapon.damage), {"reach", &weapon.reach}, {"every", &weapon.every}}) {
    const Value* given = (*node)->param(name);
    if (given != nullptr && given->is_number()) port->value = std::max(given->as_number(), 0.0);
  }
  return weapon;
}

void press_attack(const Actor& actor, agents::Attack blow) {
  for (const agents::Sighting& enemy : actor.self.memory.sightings()) {
    blow.target = {bt::AgentId{enemy.id}};
    if (enemy.id >= 0 && blow.use(actor, {}) != bt::Status::failure) return;
  }
}

void press_for_person(Context c, int button) {
  if (c.state.control.agent != nobody) Play(c).press(c.state.control, button);
}

Control& pilot_for(State& state, int agent, bool is_leafs) {
  const auto found =
      std::ranges::find(state.pilots, agent, [](const Pilot& pilot) { return pilot.control.agent; });
  Pilot& pilot = found != state.pilots.end() ? *found : state.pilots.emplace_back(Pilot{{.agent = agent}});
  pilot.is_leafs = is_leafs;
  return pilot.control;
}

struct Policy {
  static constexpr const char* name = "Policy";
  static constexpr const char* help =
      "Lets a trained neural network control the agent for as long as this node runs. Fails if the scene has "
      "no such network.";
  bt::In<std::string> network{sim::usual_network};

  void declare(bt::Ports& port) {
    port(network, {.name = "network", .help = "The name of the network in the scene."});
  }
  bt::Status tick(bt::Visit& v) const {
    return v.attempt([&] {
      Play& play = play_of(v);
      const auto observe = [&](sim::Observation& into) { play.observe(v.agent(), into); };
      const std::optional<int> action =
          play.c.decide(v.get(network), {v.agent(), play.name_of(v.agent())}, observe);
      Control& control = pilot_for(play.c.state, v.agent(), true);
      if (action) play.carry_out(control, *action);
      play.obey(control);
      return bt::Status::running;
    });
  }
  static void exit(bt::Visit& v, bt::Exit /*reason*/) {
    std::erase_if(play_of(v).c.state.pilots,
                  [&v](const Pilot& pilot) { return pilot.is_leafs && pilot.control.agent == v.agent(); });
  }
};

}  // namespace

void add_policy_leaf(bt::Library& library) { library.add<Policy>(); }

void Play::take_from_tree(int id) {
  c.state.minds.halt_one(tree_context(), id);
  cast.traffic.set_yielding(id, false);
  find(id)->order = {.kind = agents::Order::Kind::steer};  // Which lapses, and so stops it.
  match_minds();
}

void Play::take_over(int id) {
  State& state = c.state;
  if (state.control.agent != nobody) give_to_tree(state.control.agent);
  state.control = {.agent = id};
  std::erase_if(state.pilots, [id](const Pilot& one) { return one.control.agent == id; });
  if (id != nobody) take_from_tree(id);
  finish();
}

Control& Play::pilot(int id) {
  if (c.state.control.agent == id) c.state.control = {};
  if (c.state.control_of(id) == nullptr) take_from_tree(id);
  return pilot_for(c.state, id, false);
}

void Play::release(int id) {
  if (c.state.control_of(id) == nullptr) return;
  if (c.state.control.agent == id) c.state.control = {};
  std::erase_if(c.state.pilots, [id](const Pilot& one) { return one.control.agent == id; });
  give_to_tree(id);
}

void Play::act(int id, int action) {
  if (find(id) == nullptr) throw InputError("that agent is placed only in the next tick");
  carry_out(pilot(id), action);
  if (minds_are_stale) match_minds();  // A task's action may have added an agent.
  finish();
}

void Play::carry_out(Control& control, int action) {
  if (const std::optional<Vec2> direction = sim::direction_of(action)) {
    steer(control, *direction);
  } else {
    press(control, sim::button_of(action));
  }
}

void Play::steer(Control& control, Vec2 direction) {
  control.direction = direction;
  if (direction != Vec2()) control.has_goal = false;
}

void Play::press(Control& control, int button) {
  if (button == sneak_button) control.sneaks = !control.sneaks;
  if (button == use_button) press_use({*this, control.agent});
  if (button == attack_button) {
    agents::Attack weapon = &control == &c.state.control ? weapon_of(c, control.agent) : agents::Attack();
    if (fences().has_declared_limits) {
      const agents::Limits& limits = fences().limits;
      weapon.damage = {limits.attack_damage};
      weapon.reach = {limits.attack_reach};
      weapon.every = {limits.attack_every};
    }
    press_attack({*this, control.agent}, weapon);
  }
  if (button <= attack_button) return;
  const int agent = control.agent;
  call(declarations().task.actions.at(button - attack_button - 1).run, agent,
       [agent](script::Call& arguments) {
         arguments.give_agent(agent);
         script::give_world(arguments);
       });
}

void Play::obey(Control& control) {
  constexpr double tolerance = 0.15;
  const Actor actor(*this, control.agent);
  const double pace = control.sneaks ? sneaking_pace : 1;
  if (control.has_goal) {
    control.has_goal = actor.go(control.goal, tolerance, pace) == agents::Errand::under_way;
  } else {
    actor.steer(limited(control.direction, 1) * (pace * actor.self.traits.speed));
  }
}

void Playground::apply(Context c, const TakeOver& command) {
  const bool lets_go = command.agent.empty();
  Play(c).take_over(lets_go ? nobody : find_named("agent", command.agent, c.state.cast.characters())->id);
}

void Playground::apply(Context c, const ClickToPlay& command) {
  constexpr double slack = 0.15;
  for (const agents::Walker& body : c.state.cast.traffic.walkers()) {
    if (distance(body.position, command.at) <= body.radius + slack)
      return Play(c).take_over(body.id == c.state.control.agent ? nobody : body.id);
  }
  if (!take_the_player(c)) throw InputError("click an agent first, to take it over");
  c.state.control.has_goal = true;
  c.state.control.goal = command.at;
  c.state.control.direction = {};
}

void Playground::apply(Context c, const SteerAgent& command) {
  const bool lets_go = command.direction == Vec2();
  if (lets_go || take_the_player(c)) Play(c).steer(c.state.control, command.direction);
}

void Playground::apply(Context c, const Sneak& /*command*/) { press_for_person(c, sneak_button); }
void Playground::apply(Context c, const Use& /*command*/) { press_for_person(c, use_button); }
void Playground::apply(Context c, const Strike& /*command*/) { press_for_person(c, attack_button); }

}  // namespace sandpit::runtime
