#include "sandpit/core/math/elementary.hpp"
#include "scenes/space_monster/tactics.hpp"

namespace sandpit::scenes::space_monster {
namespace {

constexpr int limbs = 3;
constexpr int joints = 6;  // Along each limb.

/// Places about a pack's centre. A bot keeps to one, by its id.
using Formation = std::array<Vec2, std::size_t{limbs} * joints>;

/// An amoeba, whose limbs feel about, and stream out behind it when it moves. It draws them in to pounce.
Formation formation_of(const Pack& pack, int index, double speed, sim::Tick tick) {
  constexpr double limb_length = 2;  // In radii of the pack, as is the next.
  constexpr double wake_length = 1.8;
  constexpr double curl = 1.1;  // Radians that a limb's tip sways.
  Formation places{};
  if (pack.is_crouching(tick)) return places;
  const double seconds = static_cast<double>(tick) * sim::tick_seconds + index;
  const Vec2 wake = -limited(pack.velocity / std::max(speed, 1.0), 1.5) * wake_length;
  Vec2 sum;
  for (int limb = 0; limb < limbs; ++limb) {
    const double swell = 1 + 0.45 * math::direction(seconds * (1.3 + 0.4 * limb) + limb).y;
    const double bearing = 2 * math::pi * limb / limbs + 0.4 * seconds;
    for (int joint = 0; joint < joints; ++joint) {
      const double along = (joint + 1.0) / joints;
      const double sway = curl * along * math::direction(3 * (along - seconds) + 2 * limb).y;
      const Vec2 place = (math::direction(bearing + sway) * limb_length + wake) *
                         (swell * along * std::sqrt(along) * pack.radius());
      places[joint * limbs + limb] = place;
      sum += place;
    }
  }
  // Or the pack would drift toward its longest limb.
  for (Vec2& place : places) place -= sum / static_cast<double>(places.size());
  return places;
}

}  // namespace

int group_of(const Pack& pack) { return std::min(static_cast<int>(pack.role), Continuum::max_groups - 1); }

void steer_packs(Scene::Context c) {
  constexpr double response = 0.16;  // Of the way to the wanted velocity, in a tick.
  constexpr double arrival = 4;      // Cells a second, for each cell to the aim.
  constexpr double tension = 3;      // Likewise, to its place in the pack.
  constexpr double blast_reach =
      10;  // Cells beyond a monster that dashes, within which hunters are thrown off.
  constexpr int flying_ticks = 12;  // Of a piece that has just been bitten off.
  const auto seen = Scene::ConstContext::of(c);
  const std::vector<Pack>& packs = c.state.packs;
  const double speed = swarm_speed(seen);
  std::vector<Formation> formations(packs.size());
  for (int index = 0; index < std::ssize(packs); ++index) {
    if (packs[index].exists()) formations[index] = formation_of(packs[index], index, speed, c.tick);
  }
  std::vector<Disc> blasts;
  for (const Monster& monster : c.state.monsters) {
    if (c.tick - monster.dashed < scatter_ticks)
      blasts.push_back({monster.dashed_from, monster.radius() + blast_reach});
  }
  Agents& bots = c.state.bots;
  for (int i = 0; i < bots.size(); ++i) {
    Appetite bot = Appetite::of(bots.tag[i]);
    const Pack& pack = packs[bot.pack];
    bot.group = group_of(pack);
    bots.tag[i] = bot.tag();
    const Vec2 at = bots.position(i);
    const bool is_thrown = pack.role != Role::grazing &&
                           std::ranges::any_of(blasts, [at](Disc blast) { return blast.contains(at); });
    if (is_thrown || (bot.parent >= 0 && bot.hunger < flying_ticks)) continue;
    const Vec2 place = pack.centre + formations[bot.pack][bots.id[i] % (limbs * joints)];
    const Vec2 wanted =
        limited((pack.aim - at) * arrival, speed * pack.pace) + limited((place - at) * tension, speed * 0.9);
    bots.set_velocity(i, lerp(bots.velocity(i), wanted, response));
  }
}

}  // namespace sandpit::scenes::space_monster
