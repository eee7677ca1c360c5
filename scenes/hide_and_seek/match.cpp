#include "sandpit/core/math/elementary.hpp"
#include "scenes/hide_and_seek/hide_and_seek.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

constexpr int ticks_per_cue = 30;

bool has_lasted(double ticks, double seconds) { return ticks >= seconds * sim::ticks_per_second - 1e-6; }

void begin_phase(State& state, Phase phase) {
  state.phase = phase;
  state.phase_ticks = 0;
}

/// Returns whether the seeker sees any of the hider.
bool search(Scene::Context c) {
  State& state = c.state;
  const Body& hider = state.bodies[hider_body];
  const physics::Vision vision = seeker_vision(Scene::ConstContext::of(c));
  Clues clues;
  int points_seen = 0;
  for (const Vec2 point : hider_points(Scene::ConstContext::of(c))) {
    if (!vision.sees(point)) continue;
    ++points_seen;
    clues.glimpse = point;
  }
  if (hider.present && state.phase_ticks % ticks_per_cue == 0 &&
      distance(hider.shape.centre, vision.eye()) < c.params.sense_radius) {
    const Vec2 way = math::direction(state.cue_noise.uniform(0, 2 * math::pi));
    clues.cue = hider.shape.centre + way * (c.params.sense_noise * state.cue_noise.uniform(0.3, 1));
  }
  const bool sighted = points_seen >= std::min(c.params.points_needed, c.params.body_points);
  state.sighting_ticks = physics::sighting_time(state.sighting_ticks, sighted, c.params.fade_rate);
  if (sighted && has_lasted(state.sighting_ticks, c.params.spot_time)) state.spotted_tick = c.tick;
  think_seeker(c, vision, clues);
  return points_seen > 0;
}

}  // namespace

std::vector<Box> tool_boxes(const State& state, int except) {
  std::vector<Box> boxes;
  for (int i = first_tool; i < std::ssize(state.bodies); ++i) {
    if (state.bodies[i].present && i != except) boxes.push_back(state.bodies[i].shape);
  }
  return boxes;
}

physics::Vision seeker_vision(Scene::ConstContext c) {
  const Body& seeker = c.state.bodies[seeker_body];
  const std::vector<Box> tools = c.state.seeker.on_top
                                     ? std::vector<Box>()
                                     : tool_boxes(c.state, seeker.climbs ? c.state.seeker.ramp : -1);
  return {seeker.shape.centre,
          seeker.shape.axis,
          c.params.fov,
          c.params.range,
          c.scratch.arena(c.map).walls,
          tools};
}

std::vector<Vec2> hider_points(Scene::ConstContext c) {
  const Body& hider = c.state.bodies[hider_body];
  return physics::body_points(c.state.bodies[seeker_body].shape.centre, hider.shape.centre, agent_radius,
                              hider.present ? c.params.body_points : 0);
}

Arena::Distances enclosure(Scene::ConstContext c) {
  return c.scratch.arena(c.map).distances(c.state.bodies[hider_body].shape.centre, agent_radius / 2,
                                          tool_boxes(c.state));
}

void Scene::step(Context c) {
  State& state = c.state;
  if (state.phase == Phase::over) return;
  if (state.phase == Phase::preparation && has_lasted(state.phase_ticks, c.params.preparation_time)) {
    state.sealed = state.bodies[hider_body].present &&
                   enclosure(ConstContext::of(c)).to(state.bodies[seeker_body].shape.centre) >= no_way;
    begin_phase(state, Phase::search);
  }
  ++state.phase_ticks;
  for (Body& body : state.bodies) {
    body.force = {};
    body.torque = 0;
  }
  Body& seeker = state.bodies[seeker_body];
  seeker.locked = state.phase == Phase::preparation;
  const bool glimpsed = !seeker.locked && seeker.present && search(c);
  if (state.bodies[hider_body].present) think_hider(c, glimpsed);
  const Arena& arena = c.scratch.arena(c.map);
  state.contacts = physics::step(arena.map, arena.walls, state.bodies, sim::tick_seconds);
  if (state.spotted_tick >= 0 ||
      (state.phase == Phase::search && has_lasted(state.phase_ticks, c.params.search_time)))
    begin_phase(state, Phase::over);
}

std::vector<double> Scene::metrics(ConstContext c) {
  const State& state = c.state;
  const bool over = state.phase == Phase::over;
  double moved = 0;
  for (std::size_t i = first_tool; i < state.bodies.size(); ++i) {
    if (state.bodies[i].present && distance(state.bodies[i].shape.centre, state.homes[i]) > 0.5) ++moved;
  }
  const auto flag = [](bool holds) { return holds ? 1.0 : 0.0; };
  return {flag(over),
          flag(over && state.spotted_tick < 0 && state.bodies[hider_body].present),
          flag(state.sealed),
          moved,
          static_cast<double>(state.spotted_tick),
          state.longest_stuck * sim::tick_seconds};
}

}  // namespace sandpit::scenes::hide_and_seek
