#include "scenes/mingle/mingle.hpp"

#include <algorithm>
#include <utility>

#include "sandpit/core/math/elementary.hpp"
#include "scenes/mingle/formations.hpp"
#include "scenes/mingle/scramble.hpp"

namespace sandpit::scenes::mingle {
namespace {

constexpr sim::Tick double_click_ticks = 15;
constexpr sim::Tick effect_ticks = 90;
/// In a game, participants are up to this share faster or slower than usual.
constexpr double pace_spread = 0.25;

}  // namespace

void Body::fields(Archive& a) {
  a("id", id);
  a("role", role);
  a("position", position);
  a("velocity", velocity);
  a("heading", heading);
  a("goal", goal);
  a("desired", desired);
  a("has_goal", has_goal);
  a("wander_goal", wander_goal);
  a("slot", slot);
  a("in_place", in_place);
  a("group", group);
  a("wanted_group", wanted_group);
  a("pace", pace);
  a("left_over", left_over);
  a("target", target);
  a("hits", hits);
  a("says", says);
  a("gone", gone);
}

void Effect::fields(Archive& a) {
  a("sound", sound);
  a("confetti", confetti);
  a("tick", tick);
  a("at", at);
}

void Huddle::fields(Archive& a) {
  a("spot", spot);
  a("members", members);
}

void Scramble::fields(Archive& a) {
  a("size", size);
  a("called_tick", called_tick);
  a("huddles", huddles);
  a("too_slow", too_slow);
}

void State::fields(Archive& a) {
  a("minds", minds);
  a("bodies", bodies);
  a("random", random);
  a("leader", leader);
  a("clicks_waiting", clicks_waiting);
  a("last_click", last_click);
  a("awaited_click", awaited_click);
  a("ring_angle", ring_angle);
  a("ring_speed", ring_speed);
  a("ring_turned", ring_turned);
  a("music_players", music_players);
  a("music_since", music_since);
  a("effects", effects);
  a("round", round);
  a("groups", groups);
  a("eliminated", eliminated);
  a("shots", shots);
  a("scramble", scramble);
  a("over", over);
}

int State::alive() const { return static_cast<int>(std::ranges::count_if(bodies, &Body::is_participant)); }

const Body* State::find(int id) const {
  const auto found = std::ranges::lower_bound(bodies, id, {}, &Body::id);
  return found != bodies.end() && found->id == id && !found->gone ? &*found : nullptr;
}

Body* State::find(int id) { return const_cast<Body*>(std::as_const(*this).find(id)); }

int State::spawn(Role role, Vec2 position) {
  bodies.push_back(
      {.id = minds.add(static_cast<int>(role)), .role = role, .position = position, .wander_goal = position});
  return bodies.back().id;
}

std::string_view order_of(const State& state) {
  const auto* order = std::get_if<std::string>(&state.minds.shared[order_key].value);
  return order != nullptr ? std::string_view(*order) : "";
}

Vec2 ring_centre(const State& state) {
  const auto* centre = std::get_if<Vec2>(&state.minds.shared[centre_key].value);
  return centre != nullptr ? *centre : Vec2();
}

void Scene::create(Context c) {
  State& state = c.state;
  state.random = Random(c.seed);
  state.minds = bt::Population(*c.forest, state.random.next());
  // On a shuffled lattice, so that nobody starts on top of another.
  const Bounds floor = floor_of(c.params).grown(-2);
  std::vector<Vec2> places;
  for (int y = 0; y * 1.5 <= floor.size().y; ++y) {
    for (int x = 0; x * 1.5 <= floor.size().x; ++x) places.push_back(floor.min + centre_of({x, y}) * 1.5);
  }
  state.random.shuffle(places);
  for (int i = 0; i < c.params.participants; ++i) {
    state.spawn(i == 0 ? Role::leader : Role::follower, places[i % places.size()]);
    state.bodies.back().heading = math::direction(state.random.uniform(0, 2 * math::pi));
    if (c.params.game) state.bodies.back().pace = 1 + state.random.uniform(-pace_spread, pace_spread);
  }
  state.leader = 0;
  state.minds.settle({*c.forest, c.tick, &c});
}

void Scene::apply(Context c, const Click& /*click*/) {
  if (c.tick - c.state.last_click < double_click_ticks) return;
  c.state.last_click = c.tick;
  ++c.state.clicks_waiting;
}

void Scene::step(Context c) {
  State& state = c.state;
  std::erase_if(state.effects, [&c](const Effect& effect) { return c.tick - effect.tick > effect_ticks; });
  for (Body& body : state.bodies) {
    body.has_goal = body.has_goal && body.role == Role::leader &&
                    body.desired != Vec2();  // Followers may tick before it.
    body.desired = {};
  }
  count_members(state);
  state.minds.tick({*c.forest, c.tick, &c});
  std::erase_if(state.bodies, [](const Body& body) { return body.gone; });
  move_bodies(state, c.scratch);
}

void Scene::validate(ConstContext c) {
  const State& state = c.state;
  int last = -1;
  for (const Body& body : state.bodies) {
    sim::require(body.id > last && state.minds.find(body.id) != nullptr, "each body has its own mind");
    sim::require(body.role <= Role::bullet && body.group < most_bodies && sim::are_counts(body.hits),
                 "bodies are in range");
    for (const Vec2 v : {body.position, body.velocity, body.heading, body.wander_goal, body.slot})
      sim::require(length(v) < 1e9, "bodies are near");
    sim::require(body.pace > 0 && body.pace < 2, "paces are in range");
    last = body.id;
  }
  const Scramble& scramble = state.scramble;
  sim::require(sim::are_counts(scramble.size, scramble.called_tick, scramble.too_slow) &&
                   scramble.size <= most_bodies && (scramble.size > 0 || !scramble.is_open()),
               "a scramble has a size");
  for (const Huddle& huddle : scramble.huddles)
    sim::require(length(huddle.spot) < 1e9 && sim::are_counts(huddle.members), "groups are near");
  for (const Effect& effect : state.effects)
    sim::require(effect.sound <= Sound::chime && sim::are_counts(effect.tick), "effects are in range");
  sim::require(sim::are_counts(state.clicks_waiting, state.music_players, state.music_since, state.round,
                               state.groups, state.eliminated, state.shots) &&
                   state.last_click >= -1000 && state.awaited_click >= -1000 &&
                   std::abs(state.ring_angle) + std::abs(state.ring_speed) < 1e3,
               "counts are in range");
}

std::vector<double> Scene::metrics(ConstContext c) {
  const State& state = c.state;
  const std::array counts{state.alive(), state.eliminated,   state.groups,        state.shots,
                          state.round,   state.over ? 1 : 0, state.scramble.size, state.scramble.too_slow};
  return {counts.begin(), counts.end()};
}

}  // namespace sandpit::scenes::mingle
