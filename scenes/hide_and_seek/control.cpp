#include "scenes/hide_and_seek/play.hpp"

// How a person plays.
namespace sandpit::scenes::hide_and_seek {
namespace {

void hand_control_to(Scene::Context c, int body) {
  Play play(c);
  for (Player& player : c.state.players) {
    if (player.body == body || player.body == c.state.control.body) play.interrupt(player);
  }
  std::erase_if(c.state.pilots, [body](const Pilot& pilot) { return pilot.control.body == body; });
  c.state.control = {.body = body};
  play.finish();
}

/// Null if there is none in the arena.
Player* taken_over(State& state) {
  const int body = state.control.body;
  return body != none && state.bodies[body].present ? state.player_of(body) : nullptr;
}

/// A little more than a tree needs, since a person does not stop so exactly.
int tool_at_hand(const State& state, int body) {
  constexpr double generous_reach = arms_reach + 0.5;
  int best = none;
  double nearest = generous_reach;
  for (const int tool : state.tools()) {
    const double away = state.bodies[tool].shape.distance_to(state.position_of(body));
    if (away >= nearest) continue;
    nearest = away;
    best = tool;
  }
  return best;
}

bool leans_on_a_tool(const State& state, int ramp) {
  return state.kinds[ramp] == Kind::ramp &&
         std::ranges::any_of(state.tool_boxes(ramp), [&](const Box& other) {
           return other.separation(state.bodies[ramp].shape) < leaning_gap;
         });
}

Status keep_working(Actor& actor, int tool) {
  if (actor.side() == Kind::hider) return actor.brace(tool);
  return leans_on_a_tool(actor.state, tool) && !is_fastened(actor.state, tool) ? actor.climb(tool)
                                                                               : actor.pry(tool);
}

/// Keys and buttons take the first hider, so that playing needs no click.
Player* player_for_keys(Scene::Context c) {
  const std::vector<const Player*> hiders = c.state.side(Kind::hider);
  if (c.state.control.body == none && !hiders.empty()) hand_control_to(c, hiders[0]->body);
  return taken_over(c.state);
}

}  // namespace

void steer(Control& control, Vec2 direction) {
  control.direction = limited(direction, 1);
  if (direction == Vec2()) return;
  control.has_goal = false;
  control.worked = none;
}

void press_grab(Scene::Context c, Player& player, Control& control) {
  Driver driver(c, player);
  control.worked = none;
  if (player.legs.held != none) return driver.release();
  const int tool = tool_at_hand(c.state, player.body);
  if (tool != none && !is_fastened(c.state, tool) && !c.state.is_held_by_mate(tool, player))
    driver.grab(tool);
}

void press_use(Scene::Context c, Player& player, Control& control) {
  State& state = c.state;
  const int tool = player.legs.held != none ? player.legs.held : tool_at_hand(state, player.body);
  if (tool == none) return;
  if (state.kinds[player.body] == Kind::hider) {
    if (player.legs.held == tool && wedge(state, tool)) return;
    if (is_fastened(state, tool)) return unfasten(state, tool);
    if (lock(c, tool)) return;
  }
  control.worked = control.worked == tool ? none : tool;
}

void obey(Actor& actor, Control& control) {
  constexpr double arrived_within = 0.2;
  const int held = actor.self.legs.held;
  if (control.worked != none) {
    if (keep_working(actor, control.worked) != Status::running) control.worked = none;
  } else if (control.has_goal) {
    actor.does(held == none ? Activity::walk : Activity::haul, held);
    control.has_goal = actor.driver.go_to(control.goal, arrived_within) == Progress::going;
  } else {
    actor.does(held != none                  ? Activity::haul
               : control.direction == Vec2() ? Activity::stand
                                             : Activity::walk,
               held);
    actor.driver.steer(control.direction, control.is_crosswise);
  }
}

void Scene::apply(Context c, const TakeOver& command) {
  if (command.agent.empty()) return hand_control_to(c, none);
  Names names;
  for (const Player& player : c.state.players) names.push_back(c.state.name_of(player.body));
  hand_control_to(c, c.state.players[index_of_name("agent", command.agent, names)].body);
}

void Scene::apply(Context c, const Click& command) {
  constexpr double slack = 0.15;
  State& state = c.state;
  for (const Player& player : state.players) {
    const bool is_hit = distance(state.position_of(player.body), command.at) <= agent_radius + slack;
    if (is_hit && is_shown(state, player))
      return hand_control_to(c, player.body == state.control.body ? none : player.body);
  }
  if (taken_over(state) == nullptr) throw InputError("click an agent first, to take it over");
  state.control = {.body = state.control.body,
                   .has_goal = true,
                   .goal = c.scratch.arena(c.map).map.bounds().clamp(command.at)};
}

void Scene::apply(Context c, const Steer& command) {
  const bool lets_go = command.direction == Vec2();
  if (lets_go || player_for_keys(c) != nullptr) steer(c.state.control, command.direction);
}

void Scene::apply(Context c, const Grab& /*command*/) {
  if (Player* player = taken_over(c.state)) press_grab(c, *player, c.state.control);
}

void Scene::apply(Context c, const Use& /*command*/) {
  if (Player* player = taken_over(c.state)) press_use(c, *player, c.state.control);
}

void Scene::apply(Context c, const Swing& /*command*/) {
  c.state.control.is_crosswise = !c.state.control.is_crosswise;
}

}  // namespace sandpit::scenes::hide_and_seek
