#pragma once

#include "sandpit/core/sim/event.hpp"

/// What makes a scene a game. With `Join`, `Leave`, declared actions and `standings`, it gets controls,
/// multiplayer and a scoreboard. `Steer` and `Dash` are two actions that it may use.
namespace sandpit::sim {

inline constexpr int max_players = 16;

struct Standing {
  int player = 0;
  std::string name;
  int score = 0;  ///< Of the present life, or else the last.
  int best = 0;
  bool alive = false;
  bool by_hand = false;  ///< The autopilot has let go.
  Tick since = 0;        ///< When that life began.
  Tick until = 0;        ///< When it ended, if it has.
  Vec2 at;
};

/// What a player is doing with the controls.
struct Intent {
  Vec2 direction;
  bool dash = false;  ///< The first button.
};

struct Join {
  static constexpr const char* name = "join";
  static constexpr const char* help =
      "Adds or renames a player. From then on, the game is a multiplayer match.";
  static constexpr EventRole role = EventRole::play;
  int player = 0;
  std::string player_name;
  void declare(Declarer& field);
};

struct Leave {
  static constexpr const char* name = "leave";
  static constexpr const char* help = "Removes a player.";
  static constexpr EventRole role = EventRole::play;
  int player = 0;
  void declare(Declarer& field);
};

struct Steer {
  static constexpr const char* name = "steer";
  static constexpr const char* help =
      "Takes a player over from the autopilot, and keeps it moving in a direction.";
  static constexpr EventRole role = EventRole::play;
  Vec2 direction;
  int player = 0;
  void declare(Declarer& field);
};

struct Dash {
  static constexpr const char* name = "dash";
  static constexpr const char* help =
      "Makes a player dash. In a match, it also respawns a player who is out.";
  static constexpr EventRole role = EventRole::play;
  int player = 0;
  void declare(Declarer& field);
};

}  // namespace sandpit::sim
