#include "scenes/mingle/mingle.hpp"

#include <algorithm>
#include <utility>

#include "sandpit/core/math/elementary.hpp"
#include "scenes/mingle/formations.hpp"
#include "scenes/mingle/play.hpp"
#include "scenes/mingle/scramble.hpp"

namespace sandpit::scenes::mingle {
namespace {

constexpr sim::Tick double_click_ticks = 15;
constexpr sim::Tick effect_ticks = 90;
/// In a game, participants are up to this share faster or slower than usual.
constexpr double pace_spread = 0.25;

}  // namespace

void Player::fields(Archive& a) {
  a("id", id);
  a("role", role);
  a("goal", goal);
  a("has_goal", has_goal);
  a("slot", slot);
  a("in_place", in_place);
  a("group", group);
  a("wanted_group", wanted_group);
  a("pace", pace);
  a("left_over", left_over);
  a("target", target);
  a("hits", hits);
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
  runtime::State::fields(a);
  a("players", players);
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

int State::alive() const { return static_cast<int>(std::ranges::count_if(players, &Player::is_participant)); }

const Player* State::find(int id) const {
  const auto found = std::ranges::lower_bound(players, id, {}, &Player::id);
  return found != players.end() && found->id == id && !found->gone ? &*found : nullptr;
}

Player* State::find(int id) { return const_cast<Player*>(std::as_const(*this).find(id)); }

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
  Play play(c);
  for (int i = 0; i < c.params.participants; ++i) {
    const Vec2 facing = math::direction(state.random.uniform(0, 2 * math::pi));
    Player& player = play.spawn(i == 0 ? Role::leader : Role::follower, places[i % places.size()], facing);
    if (c.params.game) player.pace = 1 + state.random.uniform(-pace_spread, pace_spread);
  }
  state.leader = 0;
  play.match_minds();
}

void Scene::react(Context c, sim::Change change) { Play(c).react(change); }

void Scene::run_starts(Context c) { Play(c).run_starts(); }
void Scene::with_host(Context c, const std::function<void(void*)>& use) { Play(c).with_host(use); }

void Scene::apply(Context c, const Click& /*click*/) {
  if (c.tick - c.state.last_click < double_click_ticks) return;
  c.state.last_click = c.tick;
  ++c.state.clicks_waiting;
}

void Scene::step(Context c) {
  State& state = c.state;
  std::erase_if(state.effects, [&c](const Effect& effect) { return c.tick - effect.tick > effect_ticks; });
  Play play(c);
  play.reap();
  for (Player& player : state.players) {
    agents::Character& character = *play.find(player.id);
    agents::Walker& body = state.cast.traffic.changeable(player.id);
    body.speed = character.traits.speed = usual_speed(c.params, player);
    body.yields = player.role != Role::leader;  // Every slot in the line would move with it.
    // Followers may tick before the leader, and have to know where it is going.
    player.has_goal =
        player.has_goal && player.role == Role::leader && body.is_steered && body.steering != Vec2();
  }
  count_members(state);
  play.begin_tick();
  play.think();
  play.run_rules();
  for (std::size_t i = 0; i < state.players.size(); ++i) {
    if (!state.roles[i].is_leaving && state.cast.characters()[i].health > 0) continue;
    state.players[i].gone = true;
    state.minds.halt_one(play.tree_context(), state.players[i].id);
  }
  play.end_tick();
}

void Scene::validate(ConstContext c) {
  const State& state = c.state;
  runtime::validate(state, c.map);
  sim::require(
      std::ranges::equal(state.players, state.cast.characters(), {}, &Player::id, &agents::Character::id),
      "each agent has its part in the game");
  for (const Player& player : state.players) {
    sim::require(player.group < most_players && sim::are_counts(player.hits) && length(player.slot) < 1e9,
                 "the agents' parts are in range");
    sim::require(player.pace > 0 && player.pace < 2, "paces are in range");
  }
  const Scramble& scramble = state.scramble;
  sim::require(sim::are_counts(scramble.size, scramble.called_tick, scramble.too_slow) &&
                   scramble.size <= most_players && (scramble.size > 0 || !scramble.is_open()),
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
  std::vector<double> values(counts.begin(), counts.end());
  if (c.scripting.scripts) Play(c).add_metrics(values);
  return values;
}

}  // namespace sandpit::scenes::mingle
