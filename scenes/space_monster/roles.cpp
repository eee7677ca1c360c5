#include "scenes/space_monster/tactics.hpp"

namespace sandpit::scenes::space_monster {
namespace {

/// The most bots that hunt as one pack. Grazers gather into herds of twice as many.
int party_size(Scene::ConstContext c) {
  constexpr int usual = 28;
  constexpr int parties = 32;  // A swarm that is too large for so many has larger ones.
  return std::max(usual, c.state.bots.size() / parties);
}

const Monster* nearest_monster(const State& state, Vec2 at) {
  const Monster* nearest = nullptr;
  for (const Monster& monster : state.monsters) {
    if (monster.is_alive() && (nearest == nullptr || distance(monster.at, at) < distance(nearest->at, at)))
      nearest = &monster;
  }
  return nearest;
}

/// The rearmost hunts, those ahead cut off, and the rest flank. Against a steady course, all but the rearmost
/// cut off.
void share_out(std::vector<Pack*>& hunters, const Monster& prey) {
  const auto bearing = [&prey](const Pack* pack) { return unit_or(pack->centre - prey.at); };
  const Vec2 heading = prey.course.heading;
  std::ranges::stable_sort(hunters, {}, [&](const Pack* pack) { return dot(bearing(pack), heading); });
  const auto count = static_cast<int>(hunters.size());
  const int cutting = prey.course.is_steady() ? count : (count + 2) / 3;
  std::vector<Pack*> flankers;
  for (int i = 0; i < count; ++i) {
    Pack& pack = *hunters[i];
    pack.role = i >= count - cutting ? Role::cutting_off : Role::flanking;
    if (i == 0 && count > 1) pack.role = Role::hunting;
    pack.keeps_left = cross(heading, bearing(&pack)) < 0;
    if (pack.role == Role::flanking) flankers.push_back(&pack);
  }
  if (flankers.size() < 2) return;
  // A pincer needs both its jaws.
  std::ranges::stable_sort(flankers, {},
                           [&](const Pack* pack) { return cross(heading, pack->centre - prey.at); });
  flankers.front()->keeps_left = true;
  flankers.back()->keeps_left = false;
}

/// Those that can meet it soonest hunt it, and the others graze. A steady course draws more of them.
void choose_hunters(Scene::ConstContext c, std::vector<Pack*>& packs, const Monster& prey) {
  constexpr double loyalty = 1;  // Seconds by which a grazer must be sooner than a hunter to take its place.
  constexpr int tempted = 3;
  const Forecast forecast = forecast_of(c, prey);
  const double speed = std::max(swarm_speed(c), 1.0);
  std::ranges::stable_sort(packs, {}, [&](const Pack* pack) {
    const Forecast::Meeting meeting = meeting_of(c, *pack, forecast);
    return meeting.seconds + meeting.short_by / speed - (pack->is_after_prey() ? loyalty : 0);
  });
  const int wanted = wave_at(c).hunters() + (prey.course.is_steady() ? tempted : 0);
  for (; std::ssize(packs) > wanted; packs.pop_back()) packs.back()->role = Role::grazing;
}

void call_hunters(Scene::Context c) {
  const HuntWave wave = wave_at(Scene::ConstContext::of(c));
  const int remnant = party_size(Scene::ConstContext::of(c)) / 4;
  const bool has_full_pack =
      std::ranges::any_of(c.state.packs, [remnant](const Pack& pack) { return pack.size >= remnant; });
  std::array<std::vector<Pack*>, sim::max_players> near;
  for (Pack& pack : c.state.packs) {
    if (!pack.exists()) continue;
    const Monster* monster = nearest_monster(c.state, pack.centre);
    if (pack.size < remnant && has_full_pack) {
      pack.role = Role::rejoining;
    } else if (monster == nullptr || wave.is_lull()) {
      pack.role = Role::grazing;
    } else {
      pack.prey = monster->player;
      near[monster->player].push_back(&pack);
    }
  }
  for (const Monster& prey : c.state.monsters) {
    choose_hunters(Scene::ConstContext::of(c), near[prey.player], prey);
    share_out(near[prey.player], prey);
  }
}

bool would_merge(const Pack& one, const Pack& other, int party) {
  constexpr double touching = 1;  // Cells between their rims.
  if (!one.exists() || !other.exists()) return false;
  if (distance(one.centre, other.centre) > one.radius() + other.radius() + touching) return false;
  return one.role == Role::rejoining ||
         (one.role == Role::grazing && other.role == Role::grazing && one.size + other.size <= 2 * party);
}

void regroup(Scene::Context c) {
  State& state = c.state;
  const int party = party_size(Scene::ConstContext::of(c));
  const auto count = static_cast<int>(state.packs.size());
  for (int i = 0; i < count; ++i) {
    for (int other = 0; other < count; ++other) {
      if (other != i && would_merge(state.packs[i], state.packs[other], party))
        merge(state.packs, state.bots, i, other);
    }
  }
  for (int i = 0; i < count; ++i) {
    const Pack& pack = state.packs[i];
    if (pack.size > (pack.is_after_prey() ? party : 2 * party))
      split(state.packs, state.bots, i, perpendicular(unit_or(pack.velocity, {1, 0})));
  }
  muster(state.packs, state.bots);
}

/// A star or bait nearby counts for more than the hunt.
void distract(Scene::Context c, Pack& pack) {
  constexpr double fright_distance = 26;
  if (nearest_bait(c.state, pack.centre) != nullptr) pack.role = Role::feasting;
  for (const Monster& monster : c.state.monsters) {
    if (!monster.is_alive() || star_power(monster, c.params, c.tick) == 0) continue;
    if (distance(monster.at, pack.centre) > fright_distance + pack.radius()) continue;
    pack.role = Role::fleeing;
    pack.prey = monster.player;
  }
  if (!pack.is_after_prey()) pack.pounced = never;
}

}  // namespace

const Bait* nearest_bait(const State& state, Vec2 at) {
  double least = 30;  // Cells: as far as it can be smelled.
  const Bait* nearest = nullptr;
  for (const Bait& bait : state.baits) {
    if (distance(bait.at, at) >= least) continue;
    least = distance(bait.at, at);
    nearest = &bait;
  }
  return nearest;
}

void lead_packs(Scene::Context c) {
  constexpr int council_ticks = 45;  // Roles that changed more often would never be played out.
  constexpr int aiming_ticks = 3;
  muster(c.state.packs, c.state.bots);
  if (c.tick % council_ticks == 0) {
    if (c.tick > 0) regroup(c);
    call_hunters(c);
  }
  if (c.tick % aiming_ticks != 0) return;
  for (Pack& pack : c.state.packs) distract(c, pack);
  aim_packs(c);
}

}  // namespace sandpit::scenes::space_monster
