#include "sandpit/core/math/elementary.hpp"
#include "scenes/space_monster/pilots.hpp"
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

/// Grazers are caught unawares, and stay where they are.
void scatter_swarm(State& state, const Monster& monster) {
  Agents& bots = state.bots;
  const double reach = monster.radius() + 7;
  for (int i = 0; i < bots.size(); ++i) {
    const Vec2 away = bots.position(i) - monster.at;
    if (length(away) < reach && !is_grazing(state.packs, bots.tag[i]))
      bots.set_velocity(i, unit_or(away, {1, 0}) * top_speed);
  }
}

int swallow_dots(State& state, const Monster& monster) {
  const Disc mouth{monster.at, monster.radius()};
  const Disc breath{monster.at, mouth.radius + suction};
  for (Vec2& dot : state.dots) {
    if (breath.contains(dot)) dot += limited(monster.at - dot, 0.3);
  }
  return static_cast<int>(std::erase_if(state.dots, [mouth](Vec2 dot) { return mouth.contains(dot); }));
}

/// Any bot while a star lasts, and grazers during a dash.
int swallow_bots(Scene::Context c, const Monster& monster) {
  const bool has_star = star_power(monster, c.params, c.tick) > 0;
  if (!has_star && c.tick - monster.dashed >= dash_ticks) return 0;
  Agents& bots = c.state.bots;
  const Disc breath{monster.at, monster.radius() + suction};
  const int before = bots.size();
  bots.remove_if([&](int i) {
    return breath.contains(bots.position(i)) && (has_star || is_grazing(c.state.packs, bots.tag[i]));
  });
  return before - bots.size();
}

}  // namespace

double speed_of(const Monster& monster, const Params& params) {
  constexpr double lightest = 60;  // Lighter is no faster.
  return params.monster_speed * std::sqrt(std::sqrt(lightest / std::max<double>(monster.mass, lightest)));
}

double dash_charge(const Monster& monster, const Params& params, sim::Tick now) {
  return std::min(static_cast<double>(now - monster.dashed) * sim::tick_seconds / params.dash_seconds, 1.0);
}

int dash_price(const Monster& monster, const Params& params) {
  return static_cast<int>(std::ceil(monster.mass * params.dash_cost));
}

double star_power(const Monster& monster, const Params& params, sim::Tick now) {
  const double seconds = static_cast<double>(now - monster.starred) * sim::tick_seconds;
  return seconds < params.star_seconds ? 1 - seconds / params.star_seconds : 0;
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
  const int cost = dash_price(monster, c.params);
  if (dash_charge(monster, c.params, c.tick) < 1 || cost >= monster.mass) return;
  monster.mass -= cost;
  c.state.reserve += cost;
  monster.dashed = c.tick;
  monster.dashed_from = monster.at;
  monster.velocity =
      unit_or(monster.steering, unit_or(monster.velocity, {1, 0})) * (2.6 * c.params.monster_speed);
  scatter_swarm(c.state, monster);
}

void move_monsters(Scene::Context c) {
  const Bounds arena = arena_of(c.params, c.scratch).bounds();
  for (Monster& monster : c.state.monsters) {
    if (!monster.by_hand && (c.tick + monster.player) % think_ticks == 1) {
      const Move move = choose_move(Scene::ConstContext::of(c), monster);
      monster.steering = move.direction;
      if (move.drops_bait) drop_bait(c, monster);
      if (move.dashes) dash(c, monster);
    }
    if (!monster.is_alive()) continue;
    const double grip =
        c.tick - monster.dashed < dash_ticks ? 0.04 : 0.12;  // Of the way to the wanted velocity, in a tick.
    monster.velocity = lerp(monster.velocity, monster.steering * speed_of(monster, c.params), grip);
    if (length(monster.velocity) < 1e-6) monster.velocity = {};
    const Vec2 next =
        inside_of(arena, monster.radius()).clamp(monster.at + monster.velocity * sim::tick_seconds);
    monster.velocity = limited((next - monster.at) / sim::tick_seconds, length(monster.velocity));
    monster.at = next;
    monster.course.observe(monster.velocity);
  }
}

void feed_monsters(Scene::Context c) {
  for (Monster& monster : c.state.monsters) {
    if (!monster.is_alive()) continue;
    const Disc breath{monster.at, monster.radius() + suction};
    if (std::erase_if(c.state.stars, [breath](Vec2 star) { return breath.contains(star); }) > 0)
      monster.starred = c.tick;
    int swallowed = swallow_dots(c.state, monster);
    swallowed += swallow_bots(c, monster);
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
