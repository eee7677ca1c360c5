#include "scenes/space_monster/space_monster.hpp"

namespace sandpit::scenes::space_monster {
namespace {

constexpr double jaw_reach = 0.6;  // Cells beyond a monster's body.
constexpr double shred_speed = 15;

int ticks_of(double seconds) { return static_cast<int>(seconds * sim::ticks_per_second); }
bool can_be_bitten(const Monster& monster, sim::Tick now) {
  return monster.is_alive() && now - monster.dashed >= dash_ticks && now - monster.born >= shield_ticks;
}

Pulls pulls_of(Scene::Context c) {
  Pulls pulls{.seed = Random::mix(Random::mix(c.seed) + c.tick / 16)};
  for (const Monster& monster : c.state.monsters) {
    if (!monster.is_alive()) continue;
    pulls.targets.push_back({monster.at, monster.velocity * 0.45});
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
  state.bots.tag[bot] = Appetite().tag();
  state.bots.add(at, outward * shred_speed + monster.velocity / 2, Appetite{0, monster.player}.tag());
  monster.bitten = c.tick;
  if (--monster.mass > 0) return;
  monster.died = c.tick;
  monster.velocity = {};
}

}  // namespace

double swarm_speed(Scene::ConstContext c) {
  constexpr double fastest = 20;
  const double minutes = static_cast<double>(c.tick - c.state.hunted_since) * sim::tick_seconds / 60;
  // In a match, players come and go, so the swarm's pace comes in waves.
  constexpr double wave_minutes = 3;
  return std::min(c.params.bot_speed +
                      c.params.evolution * (c.state.is_match ? std::fmod(minutes, wave_minutes) : minutes),
                  fastest);
}

void move_swarm(Scene::Context c) {
  const Ground& arena = arena_of(c.params, c.scratch);
  const Pulls pulls = pulls_of(c);
  const double speed = swarm_speed(Scene::ConstContext::of(c));
  Agents& bots = c.state.bots;
  // A faster swarm also turns more tightly, or a nimble monster could dodge it for ever.
  const double eagerness = std::max(speed * speed / 20, 1.0);
  if (c.params.drive == Drive::flock) {
    c.scratch.flock.step(bots, arena,
                         {.speed = speed,
                          .radius = 1.6,
                          .personal_space = 0.5,
                          .alignment = 0.5,
                          .cohesion = 0.6,
                          .target = eagerness},
                         pulls);
  } else if (c.params.drive == Drive::vector_map) {
    c.state.field.step(bots, arena, {.speed = speed, .avoidance = 0.5, .following = 0.5, .target = eagerness},
                       pulls);
  } else {
    Continuum::Goals goals;
    for (const Target& target : pulls.targets)
      goals[0].push_back(cell_at(arena.bounds().grown(-0.5).clamp(target.at)));
    c.scratch.continuum.step(bots, arena, goals,
                             {.speed = speed, .min_density = 1, .max_density = 3, .foresight = 0}, pulls);
  }
}

void feed_swarm(Scene::Context c) {
  State& state = c.state;
  Agents& bots = state.bots;
  const int digestion = ticks_of(c.params.bite_seconds);
  for (int& tag : bots.tag) tag = Appetite{Appetite::of(tag).hunger + 2, Appetite::of(tag).parent}.tag();
  const int before = bots.size();
  for (Monster& monster : state.monsters) {
    const Disc skin{monster.at, monster.radius() + jaw_reach};
    for (int i = 0; i < before && can_be_bitten(monster, c.tick); ++i) {
      if (skin.contains(bots.position(i)) && Appetite::of(bots.tag[i]).hunger >= digestion)
        bite_off(c, monster, i);
    }
  }
  // As many as the swarm began with never starve: with none left, the game could not end.
  int spare = bots.size() - c.params.bots;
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
