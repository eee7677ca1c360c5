#include "sandpit/core/math/elementary.hpp"
#include "scenes/hide_and_seek/play.hpp"

// For hiders and seekers that learn. Both sides' observations have one layout, so one network can play
// either.
namespace sandpit::scenes::hide_and_seek {
namespace {

constexpr int ray_count = 16;
constexpr int tools_observed = 4;
constexpr int tool_size = 8;
constexpr int other_size = 5;
constexpr int clue_size = 3;
constexpr double offset_unit = 16;  // Cells.

/// They reach only a few cells, all round: that is feeling one's way, not seeing.
void observe_rays(Scene::ConstContext c, Vec2 at, sim::Observation& observation) {
  constexpr double reach = 4;
  const agents::Vision touch(c.scratch.arena(c.map).map, {at, {1, 0}, 360, reach, 0}, c.state.tool_boxes());
  static const std::array<Vec2, ray_count> ways = [] {
    std::array<Vec2, ray_count> all;
    for (int ray = 0; ray < ray_count; ++ray) all[ray] = math::direction_degrees(360.0 * ray / ray_count);
    return all;
  }();
  for (const Vec2 way : ways) observation.add(distance(touch.cast(at + way * reach), at) / reach);
}

void observe_tools(Scene::ConstContext c, int body, const agents::Vision& vision,
                   sim::Observation& observation) {
  constexpr double just_outside = 0.05;
  const State& state = c.state;
  std::vector<std::pair<double, int>> seen;
  for (const int tool : state.tools()) {
    const Vec2 edge = state.bodies[tool].shape.closest_to(vision.eye());
    if (can_reach(state, body, tool) || vision.sees(edge + unit_or(vision.eye() - edge) * just_outside))
      seen.emplace_back(distance(edge, vision.eye()), tool);
  }
  observation.add_nearest(std::move(seen), tools_observed, tool_size, [&](int tool) {
    const Box& shape = state.bodies[tool].shape;
    observation.add((shape.centre - vision.eye()) / offset_unit);
    observation.add(shape.axis);
    observation.add(shape.half.x / long_half);
    observation.add_flag(state.kinds[tool] == Kind::ramp);
    const bool can_tell = state.kinds[body] == Kind::hider || can_reach(state, body, tool);
    observation.add_flag(can_tell && is_fastened(state, tool));
  });
}

void observe_side(Scene::ConstContext c, int body, Kind side, const agents::Vision& vision,
                  sim::Observation& observation) {
  const bool are_mates = side == c.state.kinds[body];
  std::vector<std::pair<double, int>> known;
  for (const Player* other : c.state.side(side)) {
    if (other->body != body &&
        (are_mates || vision.sees_body(c.state.position_of(other->body), agent_radius)))
      known.emplace_back(distance(c.state.position_of(other->body), vision.eye()), other->body);
  }
  observation.add_nearest(std::move(known), are_mates ? most_a_side - 1 : most_a_side, other_size,
                          [&](int other) {
                            observation.add((c.state.position_of(other) - vision.eye()) / offset_unit);
                            observation.add(c.state.bodies[other].shape.axis);
                          });
}

void observe_clue(Scene::ConstContext c, Vec2 at, sim::Observation& observation) {
  constexpr double seconds_remembered = 10;
  const Search& search = c.state.search;
  const double age = static_cast<double>(c.tick - search.clue_tick) * sim::tick_seconds;
  if (search.clue_tick < 0 || age >= seconds_remembered) return;
  observation.add(1 - age / seconds_remembered);
  observation.add((search.clue - at) / offset_unit);
}

}  // namespace

sim::LearningSpec learning_spec() {
  const char* each = "a 1, its offset divided by 16 cells, and the direction that it faces";
  return {
      {sim::place_observation(),
       {"body", 5,
        "The agent's velocity divided by its top speed, the direction that it faces, and whether it holds a "
        "tool."},
       {"match", 3,
        "Whether the agent is a seeker, whether the hiders are still preparing, and the share of the current "
        "phase that is left."},
       {"rays", ray_count,
        "The distance to the nearest wall or tool in each direction, starting from east, divided by 4 "
        "cells."},
       {"tools", tools_observed * tool_size,
        cat("The nearest 4 tools that are in sight or in reach. Each has ", each,
            ". Then come its length, whether it is a ramp, and whether it is fastened. A seeker learns the "
            "last only by touch.")},
       {"opponents", most_a_side * other_size,
        cat("The opponents in sight. A seeker sees within its cone, and a hider sees all round. Each "
            "opponent has ",
            each, ".")},
       {"mates", (most_a_side - 1) * other_size,
        "The same values for the agent's teammates, wherever they are."},
       {"clue", clue_size,
        "For a seeker, how recent its side's latest sound or glimpse is, and the offset of that position."}},
      "A hider earns a little on each tick of the search, which adds up to 1 for a whole search, and gets -1 "
      "when it is spotted. A seeker loses the same amount on each tick, and gets 1 for each hider that is "
      "spotted."};
}

std::vector<sim::Learner> Scene::learners(ConstContext c) {
  std::vector<sim::Learner> all;
  for (const Player& player : c.state.players) {
    if (c.state.bodies[player.body].present) all.push_back({player.body, c.state.name_of(player.body)});
  }
  return all;
}

void Scene::observe(ConstContext c, int agent, sim::Observation& observation) {
  const State& state = c.state;
  const Player* player = state.player_of(agent);
  if (player == nullptr || !state.bodies[agent].present) return;
  const Body& body = state.bodies[agent];
  const bool seeks = state.kinds[agent] == Kind::seeker;
  const bool prepares = state.phase == Phase::preparation;
  observation.add_place(body.shape.centre, c.scratch.arena(c.map).map.bounds());
  observation.add(body.velocity / std::max(seeks ? c.params.seeker_speed : c.params.hider_speed, 1.0));
  observation.add(body.shape.axis);
  observation.add_flag(player->legs.held != none);
  observation.add_flag(seeks);
  observation.add_flag(prepares);
  observation.add(seconds_left(c.params, state) /
                  std::max(prepares ? c.params.preparation_time : c.params.search_time, sim::tick_seconds));
  if (is_blind(state, agent)) return;
  observe_rays(c, body.shape.centre, observation);
  const agents::Vision vision = own_vision_of(c, agent);
  observe_tools(c, agent, vision, observation);
  observe_side(c, agent, seeks ? Kind::hider : Kind::seeker, vision, observation);
  observe_side(c, agent, state.kinds[agent], vision, observation);
  if (seeks) observe_clue(c, body.shape.centre, observation);
}

sim::Feedback Scene::feedback(ConstContext c, int agent) {
  const State& state = c.state;
  const Player* player = state.player_of(agent);
  if (player == nullptr) return {.score = sim::unchanged_score, .is_done = true};
  const bool prepares = state.phase == Phase::preparation;
  const double share = prepares ? 0 : sim::tick_seconds / std::max(c.params.search_time, sim::tick_seconds);
  const bool is_done = state.phase == Phase::over || !state.bodies[agent].present;
  if (state.kinds[agent] == Kind::hider) return {share, player->is_spotted ? -1.0 : 0.0, is_done};
  const auto spotted = static_cast<double>(std::ranges::count(state.players, true, &Player::is_spotted));
  return {-share, spotted, is_done, prepares};
}

void Scene::act(Context c, int agent, int action) { Play(c).act(agent, action); }

}  // namespace sandpit::scenes::hide_and_seek
