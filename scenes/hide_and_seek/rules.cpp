#include "scenes/hide_and_seek/rules.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

agents::Vision vision_with(const Scene::ConstContext& c, int body, double fov) {
  const Body& own = c.state.bodies[body];
  const bool is_stunned = c.state.player_of(body)->stunned_ticks > 0;
  const agents::Eyes eyes{own.shape.centre, own.shape.axis, fov, is_stunned ? 0 : c.params.range, 0};
  return {c.scratch.arena(c.map).map, eyes, own.climbs ? std::vector<Box>() : c.state.tool_boxes()};
}

void stop_holding(State& state, int tool) {
  for (Player& player : state.players) {
    if (player.legs.held != tool) continue;
    player.legs.held = none;
    player.legs.trail.clear();
  }
}

bool is_bracing(const Scene::Context& c, const Player& hider) {
  if (hider.activity != Activity::brace || !c.state.has_tool(hider.tool) ||
      hider.braced >= c.params.brace_time)
    return false;
  return std::ranges::any_of(with_props(c.state, hider.tool),
                             [&](int tool) { return can_reach(c.state, hider.body, tool); });
}

}  // namespace

double seconds_left(const Params& params, const State& state) {
  if (state.phase == Phase::over) return 0;
  const double all = state.phase == Phase::preparation ? params.preparation_time : params.search_time;
  return std::max(all - state.phase_ticks * sim::tick_seconds, 0.0);
}

bool is_blind(const State& state, int body) {
  return state.kinds[body] == Kind::seeker &&
         (state.phase == Phase::preparation || state.player_of(body)->stunned_ticks > 0);
}

agents::Vision vision_of(Scene::ConstContext c, int body) { return vision_with(c, body, c.params.fov); }

agents::Vision own_vision_of(Scene::ConstContext c, int body) {
  return vision_with(c, body, c.state.kinds[body] == Kind::seeker ? c.params.fov : 360);
}

std::vector<Vec2> points_of(Scene::ConstContext c, int body, Vec2 eye) {
  // Just inside the outline, so that a body that leans on a wall has no point in it.
  constexpr double half_width = 0.9 * agent_radius;
  const int count = c.params.body_points;
  const Vec2 centre = c.state.position_of(body);
  const Vec2 across = perpendicular(unit_or(centre - eye, {1, 0})) * half_width;
  std::vector<Vec2> points(count, centre);
  for (int i = 0; i < count && count > 1; ++i) points[i] += across * (2.0 * i / (count - 1) - 1);
  return points;
}

Arena::Distances enclosure(Scene::ConstContext c, int body) {
  return c.scratch.arena(c.map).distances(c.state.position_of(body), agent_radius / 2, c.state.tool_boxes());
}

bool is_enclosed(Scene::ConstContext c, const Arena::Distances& ways) {
  const auto is_reached = [&](const Player* seeker) {
    return ways.reaches(c.state.position_of(seeker->body));
  };
  return !ways.leads_beyond && std::ranges::none_of(c.state.side(Kind::seeker), is_reached);
}

bool is_shown(const State& state, const Player& player) {
  const bool is_secret =
      state.is_seeker_played() && state.kinds[player.body] == Kind::hider && player.sighting_ticks <= 0;
  return state.bodies[player.body].present && !is_secret;
}

bool can_reach(const State& state, int body, int tool) {
  return state.has_tool(tool) && state.bodies[tool].shape.distance_to(state.position_of(body)) < arms_reach;
}

std::vector<int> with_props(const State& state, int tool) {
  std::vector<int> row;
  for (; tool != none && std::ranges::count(row, tool) == 0; tool = state.fastenings[tool].prop)
    row.push_back(tool);
  return row;
}

int holder_of(const State& state, int tool) {
  if (state.kinds[tool] != Kind::ramp) return tool;
  for (int other = first_tool; other < std::ssize(state.fastenings); ++other) {
    if (state.kinds[other] == Kind::ramp || !state.fastenings[other].is_wedged) continue;
    for (const int link : with_props(state, other)) {
      if (state.fastenings[link].is_wedged && state.fastenings[link].prop == tool) return other;
    }
  }
  return tool;
}

bool is_fastened(const State& state, int tool) { return state.fastenings[holder_of(state, tool)].holds(); }

double strength_of(const Params& params, const State& state, int tool) {
  const int holder = holder_of(state, tool);
  int layers = state.fastenings[holder].is_locked ? 1 : 0;
  for (const int link : with_props(state, holder)) layers += state.fastenings[link].is_wedged ? 1 : 0;
  return std::max(layers * params.pry_time - state.fastenings[holder].pried, 0.0);
}

bool lock(Scene::Context c, int tool) {
  Fastening& fastening = c.state.fastenings[tool];
  if (!c.params.hider_locks || fastening.is_broken) return false;
  fastening.is_locked = true;
  stop_holding(c.state, tool);
  return true;
}

bool wedge(State& state, int ramp) {
  // A ramp serves once: it could otherwise be jammed in again and again for ever.
  const bool has_served = std::ranges::count(state.fastenings, ramp, &Fastening::prop) > 0;
  if (state.kinds[ramp] != Kind::ramp || is_fastened(state, ramp) || has_served) return false;
  for (const int tool : state.tools()) {
    Fastening& fastening = state.fastenings[tool];
    const bool is_loose_ramp = state.kinds[tool] == Kind::ramp && holder_of(state, tool) == tool;
    if (is_loose_ramp || fastening.prop != none ||
        state.bodies[tool].shape.separation(state.bodies[ramp].shape) > leaning_gap)
      continue;
    fastening.prop = ramp;
    fastening.is_wedged = true;
    stop_holding(state, ramp);
    return true;
  }
  return false;
}

bool pry(Scene::Context c, int tool) {
  const int holder = holder_of(c.state, tool);
  Fastening& fastening = c.state.fastenings[holder];
  if (!fastening.holds()) return false;
  fastening.pried += sim::tick_seconds;
  if (fastening.pried < c.params.pry_time) return true;
  fastening.pried = 0;
  // The hindmost wedge gives first, and the lock last.
  std::vector<int> row = with_props(c.state, holder);
  std::erase_if(row, [&c](int link) { return !c.state.fastenings[link].is_wedged; });
  if (!row.empty()) {
    c.state.fastenings[row.back()].is_wedged = false;
  } else {
    fastening.is_locked = false;
    fastening.is_broken = true;
  }
  return true;
}

void unfasten(State& state, int tool) {
  for (Fastening& other : state.fastenings) {
    if (other.prop != tool) continue;
    other.prop = none;
    other.is_wedged = false;
  }
  for (const int link : with_props(state, tool))
    state.fastenings[link] = {.is_broken = state.fastenings[link].is_broken};
}

std::vector<int> hold_tools(Scene::Context c) {
  State& state = c.state;
  std::vector<int> giving_way;
  for (const int tool : state.tools()) state.bodies[tool].locked = is_fastened(state, tool);
  for (Player& hider : state.players) {
    if (state.kinds[hider.body] != Kind::hider || !is_bracing(c, hider)) continue;
    // Of two at one tool, the second rests until the first is spent.
    Body& tool = state.bodies[hider.tool];
    if (tool.locked) continue;
    tool.locked = true;
    for (const Player* seeker : state.side(Kind::seeker)) {
      if (seeker->legs.held == hider.tool) hider.braced += sim::tick_seconds;
    }
    const auto takes_over = [&](const Player* mate) {
      return mate->tool == hider.tool && is_bracing(c, *mate);
    };
    if (std::ranges::none_of(state.side(Kind::hider), takes_over)) giving_way.push_back(hider.tool);
  }
  return giving_way;
}

}  // namespace sandpit::scenes::hide_and_seek
