#include "scenes/hide_and_seek/play.hpp"

// How a person plays.
namespace sandpit::scenes::hide_and_seek {
namespace {

/// In the order of the scene's actions.
enum ButtonNumber : std::uint8_t { grab_button, use_button, swing_button };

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

Status keep_working(Contestant& actor, int tool) {
  if (actor.side() == Kind::hider) return actor.brace(tool);
  return leans_on_a_tool(actor.state, tool) && !is_fastened(actor.state, tool) ? actor.climb(tool)
                                                                               : actor.pry(tool);
}

void press_grab(Scene::Context c, Player& player) {
  Driver driver(c, player);
  player.worked = none;
  if (player.legs.held != none) return driver.release();
  const int tool = tool_at_hand(c.state, player.body);
  if (tool != none && !is_fastened(c.state, tool) && !c.state.is_held_by_mate(tool, player))
    driver.grab(tool);
}

void press_use(Scene::Context c, Player& player) {
  State& state = c.state;
  const int tool = player.legs.held != none ? player.legs.held : tool_at_hand(state, player.body);
  if (tool == none) return;
  if (state.kinds[player.body] == Kind::hider) {
    if (player.legs.held == tool && wedge(state, tool)) return;
    if (is_fastened(state, tool)) return unfasten(state, tool);
    if (lock(c, tool)) return;
  }
  player.worked = player.worked == tool ? none : tool;
}

void press_for_person(Scene::Context c, int button) {
  if (c.state.control.agent != none) Play(c).press(c.state.control, button);
}

}  // namespace

void Play::take_from_tree(int id) {
  Player& player = *scene.state.player_of(id);
  interrupt(player);
  player.is_crosswise = false;
  player.worked = none;
}

void Play::steer(runtime::Control& control, Vec2 direction) {
  runtime::Play::steer(control, limited(direction, 1));
  if (direction != Vec2()) scene.state.player_of(control.agent)->worked = none;
}

void Play::press(runtime::Control& control, int button) {
  Player& player = *scene.state.player_of(control.agent);
  if (player.stunned_ticks > 0) return;
  if (button == grab_button) press_grab(scene, player);
  if (button == use_button) press_use(scene, player);
  if (button == swing_button) player.is_crosswise = !player.is_crosswise;
}

void Play::obey(runtime::Control& control) {
  constexpr double arrived_within = 0.2;
  Contestant& actor = turn_of(control.agent);
  Player& player = actor.player;
  if (player.worked != none) {
    if (keep_working(actor, player.worked) != Status::running) player.worked = none;
    return;
  }
  const int held = player.legs.held;
  const Activity on_foot = control.has_goal || control.direction != Vec2() ? Activity::walk : Activity::stand;
  actor.does(held != none ? Activity::haul : on_foot, held);
  if (control.has_goal) {
    control.has_goal = actor.driver.go_to(control.goal, arrived_within) == Progress::going;
  } else {
    actor.driver.steer(control.direction, player.is_crosswise);
  }
}

void Scene::apply(Context c, const TakeOver& command) {
  const bool lets_go = command.agent.empty();
  Play(c).take_over(lets_go ? none : find_named("agent", command.agent, c.state.cast.characters())->id);
}

void Scene::apply(Context c, const Click& command) {
  constexpr double slack = 0.15;
  State& state = c.state;
  for (const Player& player : state.players) {
    const bool is_hit = distance(state.position_of(player.body), command.at) <= agent_radius + slack;
    if (is_hit && is_shown(state, player))
      return Play(c).take_over(player.body == state.control.agent ? none : player.body);
  }
  if (state.control.agent == none) throw InputError("click an agent first, to take it over");
  state.player_of(state.control.agent)->worked = none;
  state.control = {.agent = state.control.agent,
                   .has_goal = true,
                   .goal = c.scratch.arena(c.map).map.bounds().clamp(command.at)};
}

/// The keys take the first hider, so that playing needs no click.
void Scene::apply(Context c, const Steer& command) {
  Play play(c);
  const std::vector<const Player*> hiders = c.state.side(Kind::hider);
  const bool takes_a_hider = c.state.control.agent == none && command.direction != Vec2() && !hiders.empty();
  if (takes_a_hider) play.take_over(hiders[0]->body);
  if (c.state.control.agent != none) play.steer(c.state.control, command.direction);
}

void Scene::apply(Context c, const Grab& /*command*/) { press_for_person(c, grab_button); }
void Scene::apply(Context c, const Use& /*command*/) { press_for_person(c, use_button); }
void Scene::apply(Context c, const Swing& /*command*/) { press_for_person(c, swing_button); }

}  // namespace sandpit::scenes::hide_and_seek
