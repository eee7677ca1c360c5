#include "scenes/space_monster/waves.hpp"

namespace sandpit::scenes::space_monster {
namespace {

/// In a match, players come and go, so the hunt starts over after this long.
constexpr int round_minutes = 3;

/// Of a few places picked at random, the one that is furthest from every monster.
Vec2 lonely_place(Scene::Context c, int tries) {
  constexpr double spread = 0.42;  // Of the arena's size, each way from its middle.
  const Bounds arena = arena_of(c.params, c.scratch).bounds();
  Vec2 best;
  double widest = -1;
  for (int i = 0; i < tries; ++i) {
    const Vec2 offset = noise(c.state.random.next(), 0) * spread;
    const Vec2 place = arena.centre() + Vec2{offset.x * arena.size().x, offset.y * arena.size().y};
    double gap = length(arena.size());
    for (const Monster& monster : c.state.monsters) {
      if (monster.is_alive()) gap = std::min(gap, distance(monster.at, place));
    }
    if (gap <= widest) continue;
    widest = gap;
    best = place;
  }
  return best;
}

void reinforce(Scene::Context c) {
  constexpr int tries = 12;
  State& state = c.state;
  const int count = std::min(c.params.bots - state.bots.size(), state.reserve);
  if (count <= 0) return;
  const Bounds arena = arena_of(c.params, c.scratch).bounds().grown(-0.1);
  const Vec2 den = lonely_place(c, tries);
  const double radius = Pack{.size = count}.radius();
  for (int i = 0; i < count; ++i) state.bots.add(arena.clamp(den + noise(state.random.next(), 0) * radius));
  state.reserve -= count;
}

}  // namespace

int HuntWave::strength(const Params& params) const {
  constexpr int last_growth = 12;  // The wave after which it grows no more.
  constexpr double growth = 0.45;  // Of the first size, in each wave.
  return params.bots + static_cast<int>(params.bots * growth * (std::min(number, last_growth) - 1));
}

HuntWave wave_at(Scene::ConstContext c) {
  constexpr sim::Tick round_ticks = sim::Tick{round_minutes} * 60 * sim::ticks_per_second;
  // Once the game is over, it stays in the wave that ended it.
  sim::Tick until = c.state.hunted_since;
  for (const Monster& monster : c.state.monsters)
    until = std::max(until, monster.is_alive() ? c.tick : monster.died);
  sim::Tick hunted = until - c.state.hunted_since;
  if (c.state.is_match) hunted %= round_ticks;
  const int length = ticks_of(c.params.wave_seconds);
  const sim::Tick age = hunted % length;
  return {static_cast<int>(hunted / length) + 1, age, static_cast<double>(age) / length};
}

double swarm_speed(Scene::ConstContext c) {
  constexpr double fastest = 20;
  double minutes = static_cast<double>(c.tick - c.state.hunted_since) * sim::tick_seconds / 60;
  if (c.state.is_match) minutes = std::fmod(minutes, round_minutes);
  return std::min(c.params.bot_speed + c.params.evolution * minutes, fastest);
}

void open_wave(Scene::Context c) {
  constexpr int tries = 3;  // For a star: some way off, and not always in a corner.
  State& state = c.state;
  if (wave_at(Scene::ConstContext::of(c)).age != 1 ||
      std::ranges::none_of(state.monsters, &Monster::is_alive))
    return;
  reinforce(c);
  // One more than there are players, so that one can be kept for later.
  if (c.params.star_seconds > 0 && state.stars.size() <= state.monsters.size())
    state.stars.push_back(lonely_place(c, tries));
}

}  // namespace sandpit::scenes::space_monster
