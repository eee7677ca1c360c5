#pragma once

#include "scenes/terrain/runners.hpp"

/// The one who is hunted in tag, and the bot that plays it.
namespace sandpit::scenes::terrain {

/// The bot runs from an enemy that it sees within this many cells.
inline constexpr double alarm_distance = 12;

enum class BotStyle : std::uint8_t { flee, hide };

struct Player {
  bool by_hand = false;  ///< Since the user last steered it.
  Vec2 keys;
  int ticks_to_think = 0;

  void fields(Archive& a);
};

/// Whether the player, who looks all round, has the enemy in sight and near.
bool sees_the_enemy(const agents::Cast& cast, const Map& map);
/// One tick of the bot. It runs when it sees the enemy near, and otherwise lies low, moving on now and then.
void think(Player& runner, BotStyle style, const Runners& runners);

}  // namespace sandpit::scenes::terrain
