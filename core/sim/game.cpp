#include "sandpit/core/sim/game.hpp"

namespace sandpit::sim {
namespace {

void declare_player(Declarer& field, int& player) {
  field(player, {.name = "player",
                 .help = "The player's number. Player 0 is the first player, and the host of a match.",
                 .min = 0,
                 .max = max_players - 1});
}

}  // namespace

void Join::declare(Declarer& field) {
  declare_player(field, player);
  field(player_name, {.name = "name", .help = "The name that the other players see."});
}

void Leave::declare(Declarer& field) { declare_player(field, player); }

void Steer::declare(Declarer& field) {
  field(direction, {.name = "direction",
                    .help = "The direction to move in. A length of 1 is full speed, and [0, 0] stops.",
                    .required = true});
  declare_player(field, player);
}

void Dash::declare(Declarer& field) { declare_player(field, player); }

}  // namespace sandpit::sim
