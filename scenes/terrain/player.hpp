#pragma once

#include "sandpit/core/terrain/hunter.hpp"

/// The one who is hunted in tag, and the bot that plays it.
namespace sandpit::scenes::terrain {

/// The bot runs from an enemy that it sees within this many cells.
inline constexpr double alarm_distance = 12;

enum class BotStyle : std::uint8_t { flee, hide };

struct Player {
  path::Walker body;
  Vec2 motion;           ///< Its direction on the last tick, or zero.
  bool by_hand = false;  ///< Since the user last steered it.
  Vec2 keys;
  int ticks_to_think = 0;
  Random random;

  void fields(Archive& a);
};

/// One tick of the bot. It runs when it sees the enemy near, and otherwise lies low, moving on now and then.
void think(Player& runner, BotStyle style, const Map& map, Vec2 foe, sandpit::terrain::Surveyor& surveyor);

}  // namespace sandpit::scenes::terrain
