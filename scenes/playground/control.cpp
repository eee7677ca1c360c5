#include "scenes/playground/control.hpp"

namespace sandpit::scenes::playground {
namespace {

using agents::Actor;
using agents::Door;

constexpr double sneaking_pace = 0.5;
static_assert(sneaking_pace < agents::quiet_pace);

void hand_control_to(Scene::Context c, int id) {
  Play play(c);
  if (play.find(c.state.control.agent) != nullptr)
    c.state.cast.traffic.set_yielding(c.state.control.agent, true);
  c.state.control = {.agent = id};
  if (id == nobody) return;
  std::erase_if(c.state.pilots, [id](const Pilot& pilot) { return pilot.control.agent == id; });
  take_from_its_tree(play, id);

  play.finish();
}

/// Says whether an agent is then taken over.
bool take_the_player(const Scene::Context& c) {
  if (c.state.control.agent != nobody) return true;
  const auto player = std::ranges::find_if(c.state.roles, &Role::is_player);
  if (player == c.state.roles.end()) return false;
  hand_control_to(c, c.state.cast.characters()[player - c.state.roles.begin()].id);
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

}  // namespace

void take_from_its_tree(Play& play, int id) {
  play.c.state.minds.halt_one(play.tree_stage(), id);
  play.cast.traffic.set_yielding(id, false);
  play.find(id)->order = {.kind = agents::Order::Kind::steer};  // Which lapses, and so stops it.
  play.match_minds();
}

void press_use(const Actor& actor) {
  for (agents::Item& item : actor.stage.cast.scenery.items) {
    if (actor.take(item)) return;
  }
  if (!work_a_door(actor)) actor.drop("");
}

void press_attack(const Actor& actor) {
  // As the Attack node's defaults.
  constexpr double damage = 25;
  constexpr double seconds_between = 0.6;
  for (const agents::Sighting& enemy : actor.self.memory.sightings()) {
    if (enemy.id >= 0 && actor.attack(enemy.id, damage, Actor::arms_reach, seconds_between)) return;
  }
}

void obey_all(Play& play) {
  State& state = play.c.state;
  if (state.control.agent != nobody) obey(play, state.control);
  for (Pilot& pilot : state.pilots) {
    if (!pilot.is_leafs) obey(play, pilot.control);
  }
}

void obey(Play& play, Control& control) {
  constexpr double tolerance = 0.15;

  const Actor actor(play, control.agent);
  const double pace = control.sneaks ? sneaking_pace : 1;
  if (control.has_goal) {
    control.has_goal = actor.go(control.goal, tolerance, pace) == agents::Errand::under_way;
  } else {
    actor.steer(limited(control.direction, 1) * (pace * actor.self.traits.speed));
  }
}

void Scene::apply(Context c, const TakeOver& command) {
  hand_control_to(
      c, command.agent.empty() ? nobody : find_named("agent", command.agent, c.state.cast.characters())->id);
}

void Scene::apply(Context c, const ClickToPlay& command) {
  constexpr double slack = 0.15;
  for (const agents::Walker& body : c.state.cast.traffic.walkers()) {
    if (distance(body.position, command.at) <= body.radius + slack)
      return hand_control_to(c, body.id == c.state.control.agent ? nobody : body.id);
  }
  if (!take_the_player(c)) throw InputError("click an agent first, to take it over");
  c.state.control.has_goal = true;
  c.state.control.goal = command.at;
  c.state.control.direction = {};
}

void Scene::apply(Context c, const SteerAgent& command) {
  const bool lets_go = command.direction == Vec2();
  if (!lets_go && !take_the_player(c)) return;
  c.state.control.direction = command.direction;
  if (!lets_go) c.state.control.has_goal = false;
}

void Scene::apply(Context c, const Sneak& /*command*/) {
  Control& control = c.state.control;
  if (control.agent != nobody) control.sneaks = !control.sneaks;
}

void Scene::apply(Context c, const Use& /*command*/) {
  if (c.state.control.agent == nobody) return;
  Play play(c);
  press_use({play, c.state.control.agent});
}

void Scene::apply(Context c, const Strike& /*command*/) {
  if (c.state.control.agent == nobody) return;
  Play play(c);
  press_attack({play, c.state.control.agent});
}
}  // namespace sandpit::scenes::playground
