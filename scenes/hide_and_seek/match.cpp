#include "scenes/hide_and_seek/falls.hpp"
#include "scenes/hide_and_seek/senses.hpp"

// The referee: phases, turns, sightings and figures.
namespace sandpit::scenes::hide_and_seek {
namespace {

bool has_lasted(double ticks, double seconds) { return ticks >= seconds * sim::ticks_per_second - 1e-6; }

void begin_phase(State& state, Phase phase) {
  state.phase = phase;
  state.phase_ticks = 0;
}

bool are_all_enclosed(Scene::ConstContext c) {
  const std::vector<const Player*> hiders = c.state.side(Kind::hider);
  return !hiders.empty() && std::ranges::all_of(hiders, [&c](const Player* hider) {
    return is_enclosed(c, enclosure(c, hider->body));
  });
}

/// Whether a hider has the time to walk to a loose ramp and back, and to open and shut its fort on the way.
/// It knows nothing of the planner, so that it can judge that.
bool could_be_safer(Scene::ConstContext c, const Player& hider) {
  constexpr double seconds_for_the_door = 4;
  const State& state = c.state;
  const double reach = (seconds_left(c.params, state) - seconds_for_the_door) * c.params.hider_speed / 2;
  if (!c.params.hider_builds || reach <= 0) return false;
  const Arena::Distances inside = enclosure(c, hider.body);
  const bool is_shut_in = is_enclosed(c, inside);
  const Arena::Distances ways =
      c.scratch.arena(c.map).distances(state.position_of(hider.body), walking_clearance, {});
  return std::ranges::any_of(state.tools(), [&](int tool) {
    const Vec2 at = state.position_of(tool);
    const bool is_safe = is_fastened(state, tool) || (is_shut_in && inside.to(at, 3) < no_way) ||
                         state.works.fort.contains(at) || state.is_claimed(tool, hider);
    return state.kinds[tool] == Kind::ramp && !is_safe && ways.to(at) < reach;
  });
}

void count_idleness(Scene::Context c) {
  constexpr int ticks_per_check = 30;
  constexpr double still = 0.1;  // Cells a second.
  State& state = c.state;
  if (state.phase != Phase::preparation || state.phase_ticks % ticks_per_check != 0) return;
  const auto is_idle = [&](const Player* hider) {
    return hider->legs.held == none && length(state.bodies[hider->body].velocity) < still &&
           hider->tool == none && could_be_safer(Scene::ConstContext::of(c), *hider);
  };
  if (std::ranges::any_of(state.side(Kind::hider), is_idle)) state.idle_ticks += ticks_per_check;
}

/// Returns the hiders that it has a sighting of.
std::vector<int> take_turn(Play& play, Player& player) {
  State& state = play.scene.state;
  Contestant actor(play, play.scene, player);
  std::vector<int> sighted = actor.side() == Kind::seeker ? sense(actor) : std::vector<int>();
  actor.does(Activity::stand);
  play.turn = &actor;
  if (runtime::Control* control = state.control_of(player.body)) {
    play.obey(*control);
  } else {
    play.think_for(player.body);
    if (actor.glimpse) actor.face(*actor.glimpse);
  }
  play.turn = nullptr;
  actor.finish();
  return sighted;
}

/// One that is spotted leaves the arena, but for the last, which ends the match.
void time_sightings(Play& play, const std::vector<int>& sighted) {
  State& state = play.scene.state;
  for (Player& hider : state.players) {
    if (state.kinds[hider.body] != Kind::hider || !state.bodies[hider.body].present) continue;
    const bool is_sighted = std::ranges::count(sighted, hider.body) > 0;
    hider.sighting_ticks = is_sighted ? hider.sighting_ticks + 1
                                      : std::max(hider.sighting_ticks - play.scene.params.fade_rate, 0.0);
    if (!is_sighted || !has_lasted(hider.sighting_ticks, play.scene.params.spot_time)) continue;
    hider.is_spotted = true;
    if (state.side(Kind::hider).size() == 1) {
      state.spotted_tick = play.scene.tick;
    } else {
      play.interrupt(hider);
      state.bodies[hider.body].present = false;
    }
  }
}

}  // namespace

void Scene::step(Context c) {
  State& state = c.state;
  if (state.phase == Phase::over) return;
  if (state.phase == Phase::preparation && has_lasted(state.phase_ticks, c.params.preparation_time)) {
    state.sealed = are_all_enclosed(ConstContext::of(c));
    begin_phase(state, Phase::search);
  }
  ++state.phase_ticks;
  for (Body& body : state.bodies) {
    body.force = {};
    body.torque = 0;
  }
  Play play(c);
  play.match_minds();  // A save of release 1 has none yet.
  play.begin_tick();
  std::vector<int> sighted;
  for (const Kind side : {Kind::seeker, Kind::hider}) {
    for (Player& player : state.players) {
      if (state.kinds[player.body] != side) continue;
      Body& body = state.bodies[player.body];
      body.locked = side == Kind::seeker && state.phase == Phase::preparation;
      if (!body.present || body.locked) continue;
      if (player.stunned_ticks > 0) {
        lie_stunned(state, player);
      } else {
        std::ranges::copy(take_turn(play, player), std::back_inserter(sighted));
      }
    }
  }
  play.run_rules();
  time_sightings(play, sighted);
  count_idleness(c);
  for (const int tool : hold_tools(c)) knock_down_seekers(play, tool);
  const Arena& arena = c.scratch.arena(c.map);
  state.contacts = physics::step(arena.map, arena.walls, state.bodies, sim::tick_seconds);
  if (state.spotted_tick >= 0 ||
      (state.phase == Phase::search && has_lasted(state.phase_ticks, c.params.search_time)))
    begin_phase(state, Phase::over);
  play.match_cast();
  play.end_tick();
}

std::vector<double> Scene::metrics(ConstContext c) {
  constexpr double least_move = 0.5;
  const State& state = c.state;
  const bool is_over = state.phase == Phase::over;
  const auto has_moved = [&state](int tool) {
    return distance(state.position_of(tool), state.homes[tool]) > least_move;
  };
  const auto left = std::ranges::count(state.side(Kind::hider), false, &Player::is_spotted);
  const auto flag = [](bool holds) { return holds ? 1.0 : 0.0; };
  std::vector<double> values{flag(is_over),
                             flag(is_over && left > 0),
                             flag(state.sealed),
                             static_cast<double>(std::ranges::count_if(state.tools(), has_moved)),
                             static_cast<double>(state.spotted_tick),
                             state.longest_stuck * sim::tick_seconds,
                             static_cast<double>(left),
                             state.idle_ticks * sim::tick_seconds};
  if (c.scripting.scripts) Play(c).add_metrics(values);
  return values;
}

void Scene::agents(ConstContext c, const sim::AgentVisitor& visit) {
  const State& state = c.state;
  const bool is_over = state.phase == Phase::over;
  for (const Player& player : state.players) {
    const Body& body = state.bodies[player.body];
    if (!body.present) continue;
    const bool is_seeker = state.kinds[player.body] == Kind::seeker;
    std::string_view doing = enum_names(player.activity)[static_cast<int>(player.activity)];
    if (is_seeker && state.phase == Phase::preparation) doing = "wait";
    if (const std::string_view scripted = state.scripted_state_of(player.body); !scripted.empty())
      doing = scripted;
    visit({player.body, state.name_of(player.body), is_seeker ? 1 : 0, body.shape.centre,
           is_over ? Vec2() : body.velocity, is_over ? "done" : doing});
  }
}

}  // namespace sandpit::scenes::hide_and_seek
