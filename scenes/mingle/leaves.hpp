#pragma once

#include "scenes/mingle/mingle.hpp"

/// What the scene's leaves share.
namespace sandpit::scenes::mingle {

using bt::In;
using bt::Ports;
using bt::Status;
using bt::status_of;
using bt::Visit;

/// The agent that a leaf is acting for.
struct Actor {
  explicit Actor(const Visit& visit);

  const Params& params;
  State& state;
  sim::Tick tick;
  Body& body;  ///< Not valid after a spawn.

  double usual_speed() const;
  /// Heads for `goal`, slowing as it arrives, and keeps up with the goal's own velocity. Returns the
  /// distance.
  double steer(Vec2 goal, double speed, Vec2 goal_velocity = {}) const;
  /// The same for a slot: faster the farther behind it is. Returns whether it is there.
  bool hold(Vec2 slot, Vec2 slot_velocity) const;
  void give_order(std::string_view order) const;
};

/// Someone or somewhere, for the leaves that move or look.
struct Place {
  enum class Which : std::uint8_t {
    point,
    target,
    leader,
    partner,
    nearest,
    guard,
    centre,
    muster,
    ring,
    door
  };
  Which which = Which::point;
  In<Vec2> point;

  void declare(Ports& port);
  /// Nothing if there is no such agent.
  std::optional<Vec2> find(const Visit& visit, const Actor& actor) const;
};

void add_game_leaves(bt::Library& library);
void add_general_leaves(bt::Library& library);
void add_round_leaves(bt::Library& library);
void add_staff_leaves(bt::Library& library);

}  // namespace sandpit::scenes::mingle
