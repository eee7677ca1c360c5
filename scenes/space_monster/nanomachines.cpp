#include "scenes/space_monster/tactics.hpp"

namespace sandpit::scenes::space_monster {
namespace {

constexpr double shred_speed = 15;
constexpr int helping_ticks = 16;  // Between mouthfuls of dots or bait.

bool can_be_bitten(const Monster& monster, const Params& params, sim::Tick now) {
  return monster.is_alive() && now - monster.dashed >= dash_ticks && now - monster.born >= shield_ticks &&
         star_power(monster, params, now) == 0;
}

Pulls pulls_of(Scene::Context c) {
  Pulls pulls{.seed = Random::mix(Random::mix(c.seed) + c.tick / 16)};
  for (const Monster& monster : c.state.monsters) {
    if (!monster.is_alive()) continue;
    pulls.lures.push_back(
        {{monster.at, monster.radius()}, -1.5});  // They gnaw at its skin, and do not swim in it.
    if (c.tick - monster.dashed < scatter_ticks)
      pulls.lures.push_back({{monster.dashed_from, monster.radius() + 14}, -2});
  }
  return pulls;
}

/// The bitten unit flies off, and is a bot from that moment.
void bite_off(Scene::Context c, Monster& monster, int bot) {
  State& state = c.state;
  const Vec2 outward =
      unit_or(unit_or(state.bots.position(bot) - monster.at) + noise(state.random.next(), 0) * 0.5, {1, 0});
  const Vec2 at =
      arena_of(c.params, c.scratch).bounds().grown(-0.1).clamp(monster.at + outward * monster.radius());
  const int pack = Appetite::of(state.bots.tag[bot]).pack;
  state.bots.tag[bot] = Appetite{.pack = pack}.tag();
  state.bots.add(at, outward * shred_speed + monster.velocity / 2, Appetite{0, monster.player, pack}.tag());
  monster.bitten = c.tick;
  if (--monster.mass > 0) return;
  monster.died = c.tick;
  monster.velocity = {};
}

/// A grazing pack eats the dots under it. They become bots until the swarm has its strength.
void graze(Scene::Context c, int strength) {
  constexpr int bots_a_mouthful = 40;
  State& state = c.state;
  for (int index = 0; index < std::ssize(state.packs); ++index) {
    const Pack& pack = state.packs[index];
    if (!pack.exists() || pack.role != Role::grazing) continue;
    const Disc body{pack.centre, pack.radius() + jaw_reach};
    int mouthfuls = 1 + pack.size / bots_a_mouthful;
    for (auto food = state.dots.begin(); food != state.dots.end() && mouthfuls > 0;) {
      if (!body.contains(*food)) {
        ++food;
        continue;
      }
      if (state.bots.size() < strength) {
        state.bots.add(*food, pack.velocity, Appetite{.pack = index}.tag());
      } else {
        ++state.reserve;
      }
      food = state.dots.erase(food);
      --mouthfuls;
    }
  }
}

}  // namespace

void move_swarm(Scene::Context c) {
  const Ground& arena = arena_of(c.params, c.scratch);
  const Pulls pulls = pulls_of(c);
  const double speed = swarm_speed(Scene::ConstContext::of(c));
  Agents& bots = c.state.bots;
  steer_packs(c);
  // A faster swarm also turns more tightly, or a nimble monster could dodge it for ever.
  const double eagerness = std::max(speed * speed / 20, 1.0);
  // A pack holds itself together, and more of that would round off its limbs.
  constexpr double sociability = 0.15;
  if (c.params.drive == Drive::flock) {
    c.scratch.flock.step(bots, arena,
                         {.speed = speed,
                          .radius = 1.6,
                          .personal_space = 0.5,
                          .alignment = 0.5 * sociability,
                          .cohesion = 0.6 * sociability,
                          .target = eagerness},
                         pulls);
  } else if (c.params.drive == Drive::vector_map) {
    c.state.field.step(bots, arena, {.speed = speed, .avoidance = 0.5, .following = 0.5, .target = eagerness},
                       pulls);
  } else {
    Continuum::Goals goals;
    for (const Target& target : pulls.targets)
      goals[0].push_back(cell_at(arena.bounds().grown(-0.5).clamp(target.at)));
    for (const Pack& pack : c.state.packs) {
      if (pack.exists()) goals[group_of(pack)].push_back(cell_at(arena.bounds().grown(-0.5).clamp(pack.aim)));
    }
    c.scratch.continuum.step(bots, arena, goals,
                             {.speed = speed, .min_density = 1, .max_density = 3, .foresight = 0}, pulls);
  }
}

void feed_swarm(Scene::Context c) {
  State& state = c.state;
  Agents& bots = state.bots;
  const int digestion = ticks_of(c.params.bite_seconds);
  for (int& tag : bots.tag) {
    Appetite bot = Appetite::of(tag);
    bot.hunger += 2;  // This runs every other tick.
    tag = bot.tag();
  }
  const int before = bots.size();
  for (Monster& monster : state.monsters) {
    const Disc skin{monster.at, monster.radius() + jaw_reach};
    for (int i = 0; i < before && can_be_bitten(monster, c.params, c.tick); ++i) {
      if (skin.contains(bots.position(i)) && Appetite::of(bots.tag[i]).hunger >= digestion)
        bite_off(c, monster, i);
    }
  }
  const int strength = wave_at(Scene::ConstContext::of(c)).strength(c.params);
  if (c.tick % helping_ticks == 0) {
    graze(c, strength);
    serve_baits(c);
  }
  // Some never starve: with none left, the game could not end.
  int spare = bots.size() - strength;
  const int lifetime = ticks_of(c.params.starve_seconds);
  bots.remove_if([&](int i) {
    if (spare <= 0 || Appetite::of(bots.tag[i]).hunger < lifetime + bots.id[i] % 8 * lifetime / 16)
      return false;
    --spare;
    state.dots.push_back(bots.position(i));
    return true;
  });
}

}  // namespace sandpit::scenes::space_monster
