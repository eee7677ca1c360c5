#include "scenes/space_monster/space_monster.hpp"

namespace sandpit::scenes::space_monster {

void Bait::fields(Archive& a) {
  a("at", at);
  a("player", player);
  a("mass", mass);
  a("portion", portion);
}

int bait_price(const Monster& monster, const Params& params) {
  constexpr int least = 20;  // Or a monster that is nearly gone could buy time for nothing.
  return std::max(static_cast<int>(std::ceil(monster.mass * params.bait_cost)), least);
}

bool can_drop_bait(const Monster& monster, const Params& params, sim::Tick now) {
  return now - monster.baited >= bait_ticks && bait_price(monster, params) < monster.mass;
}

void drop_bait(Scene::Context c, Monster& monster) {
  constexpr int helpings = 20;
  if (!can_drop_bait(monster, c.params, c.tick)) return;
  const int mass = bait_price(monster, c.params);
  const Vec2 behind = monster.at - unit_or(monster.velocity) * monster.radius();
  const Bounds arena = arena_of(c.params, c.scratch).bounds().grown(-0.1);
  c.state.baits.push_back({arena.clamp(behind), monster.player, mass, (mass + helpings - 1) / helpings});
  monster.mass -= mass;
  monster.baited = c.tick;
}

void serve_baits(Scene::Context c) {
  State& state = c.state;
  const Bounds arena = arena_of(c.params, c.scratch).bounds().grown(-0.1);
  for (Bait& bait : state.baits) {
    const auto eater = std::ranges::find_if(state.packs, [&bait](const Pack& pack) {
      return pack.exists() && distance(pack.centre, bait.at) < pack.radius() + bait.radius() + jaw_reach;
    });
    const int helping = std::min(bait.portion, bait.mass);
    bait.mass -= helping;
    if (eater == state.packs.end()) {
      state.reserve += helping;
      continue;
    }
    const Appetite newborn{0, bait.player, static_cast<int>(eater - state.packs.begin())};
    for (int i = 0; i < helping; ++i) {
      const Vec2 outward = unit_or(noise(state.random.next(), 0));
      state.bots.add(arena.clamp(bait.at + outward * bait.radius()), outward * c.params.bot_speed,
                     newborn.tag());
    }
  }
  std::erase_if(state.baits, [](const Bait& bait) { return bait.mass == 0; });
}

}  // namespace sandpit::scenes::space_monster
