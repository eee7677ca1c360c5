#include "scenes/hide_and_seek/senses.hpp"

#include "sandpit/core/math/elementary.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

constexpr int ticks_per_look = 6;
constexpr int ticks_per_cue = 30;

/// Where they have already looked, only a sound raises it.
void suspect(Contestant& seeker, Vec2 centre, double radius, float amount) {
  Search& search = seeker.state.search;
  seeker.arena.around(centre, radius, [&](Cell cell) {
    if (search.searched[cell] == 0) search.suspicion[cell] = std::min(search.suspicion[cell] + amount, 1.0F);
  });
}

void note_tools(Contestant& seeker, const agents::Vision& vision) {
  constexpr double felt_within = 1;
  constexpr double just_outside = 0.05;
  constexpr double noticed_move = 1;
  constexpr double suspected_radius = 3;
  constexpr float suspicion_of_a_move = 0.6F;
  State& state = seeker.state;
  for (int tool = first_tool; tool < std::ssize(state.bodies); ++tool) {
    if (state.kinds[tool] > Kind::ramp) continue;
    const Body& body = state.bodies[tool];
    Search::Memory& known = state.search.tools[tool];
    const Vec2 edge = body.shape.closest_to(vision.eye());
    const bool is_in_view = body.present && (distance(edge, vision.eye()) < felt_within ||
                                             vision.sees(edge + unit_or(vision.eye() - edge) * just_outside));
    if (!is_in_view) {
      if (known.present && vision.sees(known.centre)) known.present = false;
      continue;
    }
    const bool is_own_doing = tool == seeker.player.legs.held || length(body.velocity) > 0;
    if (!is_own_doing && distance(known.centre, body.shape.centre) > noticed_move)
      suspect(seeker, body.shape.centre, suspected_radius, suspicion_of_a_move);
    known = {body.shape.centre, body.shape.axis, true, known.locked};
  }
}

void note_floor(Contestant& seeker, const agents::Vision& vision) {
  constexpr double underfoot = 0.5;
  constexpr double too_tight = 0.1;  // Nobody fits this near a tool.
  Search& search = seeker.state.search;
  const std::vector<Box> tools = seeker.state.known_boxes();
  seeker.arena.around(vision.eye(), seeker.c.params.range, [&](Cell cell) {
    if (search.searched[cell] == Search::seen) return;
    const Vec2 centre = centre_of(cell);
    const auto covers = [centre](const Box& tool) { return tool.distance_to(centre) < too_tight; };
    if (!vision.sees(centre) && distance(centre, vision.eye()) > underfoot &&
        std::ranges::none_of(tools, covers))
      return;
    search.searched[cell] = Search::seen;
    search.suspicion[cell] = 0;
  });
}

void listen(Contestant& seeker, Vec2 hider) {
  constexpr double least_error = 0.3;  // As a share of the most.
  constexpr float suspicion_of_a_cue = 0.25F;
  State& state = seeker.state;
  const double noise = seeker.c.params.sense_noise;
  const Vec2 way = math::direction(state.cue_noise.uniform(0, 2 * math::pi));
  const Vec2 cue = hider + way * (noise * state.cue_noise.uniform(least_error, 1));
  state.search.clue = cue;
  state.search.clue_tick = seeker.c.tick;
  // The hider may have crept in since they looked.
  seeker.arena.around(cue, noise, [&state](Cell cell) {
    if (state.search.searched[cell] == Search::seen) state.search.searched[cell] = 0;
  });
  suspect(seeker, cue, noise + 1, suspicion_of_a_cue);
}

}  // namespace

std::vector<int> sense(Contestant& seeker) {
  const auto c = Scene::ConstContext::of(seeker.c);
  State& state = seeker.state;
  const agents::Vision vision = vision_of(c, seeker.player.body);
  std::vector<int> sighted;
  for (const Player* hider : state.side(Kind::hider)) {
    int points_seen = 0;
    for (const Vec2 point : points_of(c, hider->body, vision.eye())) {
      if (!vision.sees(point)) continue;
      ++points_seen;
      const bool is_nearest =
          !seeker.glimpse || distance(point, vision.eye()) < distance(*seeker.glimpse, vision.eye());
      if (is_nearest) seeker.glimpse = point;
    }
    if (points_seen >= std::min(c.params.points_needed, c.params.body_points)) sighted.push_back(hider->body);
    const Vec2 place = state.position_of(hider->body);
    if (state.phase_ticks % ticks_per_cue == 0 && distance(place, vision.eye()) < c.params.sense_radius)
      listen(seeker, place);
  }
  if (seeker.glimpse) {
    state.search.clue = *seeker.glimpse;
    state.search.clue_tick = c.tick;
  }
  if (state.phase_ticks % ticks_per_look == 1) {
    note_tools(seeker, vision);
    note_floor(seeker, vision);
  }
  return sighted;
}

void suspect_anew(Contestant& seeker, Vec2 centre, double radius) {
  seeker.arena.around(centre, radius, [&seeker](Cell cell) { seeker.state.search.searched[cell] = 0; });
  suspect(seeker, centre, radius, 1);
  note_floor(seeker, vision_of(Scene::ConstContext::of(seeker.c), seeker.player.body));
}

}  // namespace sandpit::scenes::hide_and_seek
