#include "sandpit/core/math/elementary.hpp"
#include "scenes/space_monster/space_monster.hpp"

namespace sandpit::scenes::space_monster {
namespace {

constexpr int respawn_ticks = 120;
constexpr int think_ticks = 6;

/// A place in one of the shapes that dots come in, for `along` from 0 to 1.
Vec2 constellation(int shape, double along, Random& random) {
  switch (shape) {
    case 0: return math::direction(2 * math::pi * along) * 4;
    case 1: return {(along - 0.5) * 22, 1.5 * math::direction(3 * math::pi * along).y};
    case 2: return math::direction(4 * math::pi * along) * (0.8 + 4.5 * along);
    default: return noise(random.next(), 0) * 4;
  }
}

void scatter_swarm(Agents& bots, const Monster& monster) {
  const double reach = monster.radius() + 7;
  for (int i = 0; i < bots.size(); ++i) {
    const Vec2 away = bots.position(i) - monster.at;
    if (length(away) < reach) bots.set_velocity(i, unit_or(away, {1, 0}) * top_speed);
  }
}

}  // namespace

double speed_of(const Monster& monster, const Params& params) {
  constexpr double lightest = 60;  // Lighter is no faster.
  return params.monster_speed * std::sqrt(std::sqrt(lightest / std::max<double>(monster.mass, lightest)));
}

double dash_charge(const Monster& monster, const Params& params, sim::Tick now) {
  return std::min(static_cast<double>(now - monster.dashed) * sim::tick_seconds / params.dash_seconds, 1.0);
}

void spawn(Scene::Context c, Monster& monster) {
  State& state = c.state;
  const Bounds arena = arena_of(c.params, c.scratch).bounds();
  const int mass = std::min(c.params.start_mass, state.reserve);
  if (mass == 0) return;
  if (std::ranges::none_of(state.monsters, &Monster::is_alive)) state.hunted_since = c.tick;
  const Vec2 offset = noise(state.random.next(), 0) * (state.is_match ? 0.3 : 0);
  const Vec2 at = arena.centre() + Vec2{offset.x * arena.size().x, offset.y * arena.size().y};
  monster = {.player = monster.player,
             .name = monster.name,
             .at = at,
             .steering = monster.steering,
             .by_hand = monster.by_hand,
             .mass = mass,
             .best = monster.best,
             .born = c.tick,
             .dashed_from = at};
  state.reserve -= mass;
}

void dash(Scene::Context c, Monster& monster) {
  if (!monster.is_alive()) {
    if (c.state.is_match && c.tick - monster.died >= respawn_ticks) spawn(c, monster);
    return;
  }
  // Into the reserve: left as dots, it could be eaten again for points.
  const auto cost = static_cast<int>(std::ceil(monster.mass * c.params.dash_cost));
  if (dash_charge(monster, c.params, c.tick) < 1 || cost >= monster.mass) return;
  monster.mass -= cost;
  c.state.reserve += cost;
  monster.dashed = c.tick;
  monster.dashed_from = monster.at;
  monster.velocity =
      unit_or(monster.steering, unit_or(monster.velocity, {1, 0})) * (2.6 * c.params.monster_speed);
  scatter_swarm(c.state.bots, monster);
}

void move_monsters(Scene::Context c) {
  const Bounds arena = arena_of(c.params, c.scratch).bounds();
  for (Monster& monster : c.state.monsters) {
    if (!monster.by_hand && (c.tick + monster.player) % think_ticks == 1) {
      const sim::Intent intent = Scene::autopilot(Scene::ConstContext::of(c), monster.player);
      monster.steering = intent.direction;
      if (intent.dash) dash(c, monster);
    }
    if (!monster.is_alive()) continue;
    const double grip =
        c.tick - monster.dashed < dash_ticks ? 0.04 : 0.12;  // Of the way to the wanted velocity, in a tick.
    monster.velocity = lerp(monster.velocity, monster.steering * speed_of(monster, c.params), grip);
    if (length(monster.velocity) < 1e-6) monster.velocity = {};
    const double inset = std::min(monster.radius(), std::min(arena.size().x, arena.size().y) / 2);
    const Vec2 next = arena.grown(-inset).clamp(monster.at + monster.velocity * sim::tick_seconds);
    monster.velocity = limited((next - monster.at) / sim::tick_seconds, length(monster.velocity));
    monster.at = next;
  }
}

void feed_monsters(Scene::Context c) {
  constexpr double suction = 1.3;  // Cells beyond its body.
  for (Monster& monster : c.state.monsters) {
    if (!monster.is_alive()) continue;
    const Disc mouth{monster.at, monster.radius()};
    const Disc breath{monster.at, mouth.radius + suction};
    for (Vec2& dot : c.state.dots) {
      if (breath.contains(dot)) dot += limited(monster.at - dot, 0.3);
    }
    const auto swallowed =
        static_cast<int>(std::erase_if(c.state.dots, [mouth](Vec2 dot) { return mouth.contains(dot); }));
    if (swallowed == 0) continue;
    monster.mass += swallowed;
    monster.score += swallowed;
    monster.best = std::max(monster.best, monster.score);
    monster.ate = c.tick;
  }
}

bool sow_dots(Scene::Context c) {
  State& state = c.state;
  const int count = std::min({18, c.params.dots - static_cast<int>(state.dots.size()), state.reserve});
  if (count < std::clamp(c.params.dots, 1, 18)) return false;
  const Bounds arena = arena_of(c.params, c.scratch).bounds().grown(-1);
  const Vec2 offset = noise(state.random.next(), 0) * 0.45;
  const Vec2 centre = arena.centre() + Vec2{offset.x * arena.size().x, offset.y * arena.size().y};
  const Vec2 turn = math::direction(state.random.uniform(0, 2 * math::pi));
  const int shape = state.random.below(4);
  for (int i = 0; i < count; ++i)
    state.dots.push_back(arena.clamp(
        centre + rotated(constellation(shape, static_cast<double>(i) / count, state.random), turn)));
  state.reserve -= count;
  return true;
}

}  // namespace sandpit::scenes::space_monster
