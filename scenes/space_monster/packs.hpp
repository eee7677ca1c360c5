#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "sandpit/core/crowd/agents.hpp"
#include "sandpit/core/sim/event.hpp"

/// Which bots belong together. What a pack then does is in tactics.cpp.
namespace sandpit::scenes::space_monster {

/// A tick before any game began.
inline constexpr sim::Tick never = -1'000'000;
inline constexpr int most_packs = 63;
/// Before it pounces, a pack stands and glows for this long, which is the player's warning.
inline constexpr int crouch_ticks = 36;
inline constexpr int leap_ticks = 36;
inline constexpr double leap_pace = 2.4;  ///< As a multiple of the swarm's speed.

/// What a bot's tag holds.
struct Appetite {
  int hunger = 0;   ///< Ticks since its last bite, or its birth.
  int parent = -1;  ///< The player that it was torn from, until its own first bite.
  int pack = -1;    ///< An index among the packs.
  int group = 0;    ///< Below 4. It has the lowest two bits, where the continuum reads it.

  static Appetite of(int tag) {
    return {tag >> 7 & longest_hunger, (tag >> 2 & 31) - 1, (tag >> 25 & most_packs) - 1, tag & 3};
  }
  int tag() const {
    return (pack + 1) << 25 | std::min(hunger, longest_hunger) << 7 | (parent + 1) << 2 | group;
  }

 private:
  static constexpr int longest_hunger = (1 << 18) - 1;
};

enum class Role : std::uint8_t { grazing, hunting, flanking, cutting_off, rejoining, feasting, fleeing };
const Names& enum_names(Role role);
inline std::string_view name_of(Role role) { return enum_names(role)[static_cast<int>(role)]; }

struct Pack {
  int size = 0;  ///< With 0, its index is free.
  Vec2 centre;
  Vec2 velocity;
  Role role = Role::grazing;
  int prey = 0;             ///< A player, who may be gone.
  bool keeps_left = false;  ///< Of a flanker: the side of its prey's course that it comes from.
  Vec2 aim;
  double pace = 1;            ///< As a multiple of the swarm's speed.
  sim::Tick pounced = never;  ///< When it last began to crouch.

  bool exists() const { return size > 0; }
  /// In cells, when it is gathered.
  double radius() const { return 0.42 * std::sqrt(size); }
  bool is_after_prey() const {
    return role == Role::hunting || role == Role::flanking || role == Role::cutting_off;
  }
  bool is_crouching(sim::Tick now) const { return now - pounced < crouch_ticks; }
  bool is_leaping(sim::Tick now) const {
    return !is_crouching(now) && now - pounced < crouch_ticks + leap_ticks;
  }
  void fields(Archive& a);
};

/// Null for a bot that is in none.
const Pack* pack_of(const std::vector<Pack>& packs, int tag);
bool is_grazing(const std::vector<Pack>& packs, int tag);

/// Gives each bot without a pack the nearest, or one of its own if none is near. Then works out each pack's
/// size, centre and velocity.
void muster(std::vector<Pack>& packs, crowd::Agents& bots);
/// The half that lies further along `across` becomes a new pack, with the same orders. Returns false if there
/// are too many packs. After this and `merge`, centres are out of date until the next muster.
bool split(std::vector<Pack>& packs, crowd::Agents& bots, int index, Vec2 across);
void merge(std::vector<Pack>& packs, crowd::Agents& bots, int from, int into);

}  // namespace sandpit::scenes::space_monster
