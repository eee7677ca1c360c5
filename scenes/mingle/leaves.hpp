#pragma once

#include "sandpit/core/agents/actor.hpp"
#include "scenes/mingle/play.hpp"

/// What the scene's leaves share.
namespace sandpit::scenes::mingle {

using bt::In;
using bt::Ports;
using bt::Status;
using bt::status_of;
using bt::Visit;

inline Play& play_of(const Visit& visit) { return static_cast<Play&>(runtime::play_of(visit)); }

/// The agent that a leaf is acting for, with its part in the game. It is not valid after a spawn.
struct Turn : agents::Actor {
  explicit Turn(const Visit& visit);

  Play& play;
  const Params& params;
  State& state;
  sim::Tick tick;
  Player& player;

  double usual_speed() const { return mingle::usual_speed(params, player); }
  /// Heads for `goal`, slowing as it arrives, and keeps up with the goal's own velocity. Returns the
  /// distance.
  double head_for(Vec2 goal, double speed, Vec2 goal_velocity = {}) const;
  /// The same for a slot: faster the farther behind it is. Returns whether it is there.
  bool hold(Vec2 slot, Vec2 slot_velocity) const;
  void give_order(std::string_view order) const;
};

/// Someone or somewhere, for the leaves that move or look.
struct Place {
  /// 0 is the point, and each after that a landmark.
  enum class Which : std::uint8_t { point };
  static constexpr Which at(Landmark landmark) { return static_cast<Which>(static_cast<int>(landmark) + 1); }

  Which which = Which::point;
  In<Vec2> point;

  void declare(Ports& port);
  /// Nothing if there is no such agent.
  std::optional<Vec2> find(const Visit& visit, const Turn& turn) const;
};

void add_game_leaves(bt::Library& library);
void add_general_leaves(bt::Library& library);
void add_round_leaves(bt::Library& library);
void add_staff_leaves(bt::Library& library);

}  // namespace sandpit::scenes::mingle
