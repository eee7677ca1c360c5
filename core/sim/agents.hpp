#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "sandpit/core/math/vec2.hpp"

/// The one account of who is in a scene, and of what a person can make them do. Traces, trails, the keyboard,
/// the gamepad and the network all work from it.
namespace sandpit::sim {

/// One agent at one tick. Its texts last only for the call that is given it: a swarm has millions.
struct Agent {
  int id = 0;  ///< For its whole life. Where a click can select it, this is the number of `Canvas::agent`.
  std::string_view name;
  int team = 0;
  Vec2 position;           ///< In cells.
  Vec2 velocity;           ///< In cells a second.
  std::string_view state;  ///< What it is doing, in a word or two.
  std::string_view
      own_id;  ///< In a recording whose ids are texts or large numbers: the one that `id` stands for.
};

using AgentVisitor = std::function<void(const Agent&)>;

/// Something that an agent does, or that happens to it, which the timeline marks. One that is told on several
/// ticks in a row is one that lasts.
struct Incident {
  enum class Kind : std::uint8_t { sighting, signal, blow, death, error };

  Kind kind = Kind::sighting;
  std::string text;  ///< Such as "Sees thief".
};

/// One of the scene's commands that a player's controls send.
struct ActionSpec {
  std::string event;
  /// The command's point field, for a direction that is held: a length of 1 is full speed. Empty for a
  /// button.
  std::string direction_field;
  /// The command's field for the player's number, in a game.
  std::string player_field;

  bool is_button() const { return direction_field.empty(); }
};

/// A keyboard and a gamepad both have room for so many.
inline constexpr int max_buttons = 3;

}  // namespace sandpit::sim
