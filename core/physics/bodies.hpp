#pragma once

#include "sandpit/core/base/archive.hpp"
#include "sandpit/core/grid/box.hpp"

/// Top-down rigid bodies whose whole state is plain data. A Box2D world has hidden state (the order of
/// contacts, warm starts), so one is built anew for every step; that is what makes a saved or rewound match
/// continue bit for bit.
namespace sandpit::physics {

/// Far below a wall's thickness in a step, so nothing tunnels. In cells a second, and radians a second.
inline constexpr double top_speed = 8;
inline constexpr double top_spin = 6;
/// In newtons. More would press bodies visibly into each other.
inline constexpr double top_force = 100;

struct Body {
  Box shape;  ///< A round body's radius is `half.x`, and contacts do not turn it.
  bool round = false;
  double mass = 1;
  double friction = 0;  ///< Against the floor, as a coefficient.
  Vec2 velocity;
  double spin = 0;
  Vec2 force;  ///< For the next step.
  double torque = 0;
  bool locked = false;
  bool present = true;
  bool climbs = false;  ///< It passes over the bodies that are not round.

  /// How hard it is to turn, taken as a box of even density.
  double inertia() const { return mass * dot(shape.half, shape.half) / 3; }
  void fields(Archive& a);
  /// For checking a loaded state.
  bool is_sound() const;
};

struct Contact {
  Vec2 at;
  Vec2 normal;

  void fields(Archive& a) {
    a("at", at);
    a("normal", normal);
  }
};

/// `walls` are `wall_boxes(map)`. No body's centre ever ends a step in a wall. Safe on many threads at once.
std::vector<Contact> step(const Map& map, std::span<const Box> walls, std::span<Body> bodies, double seconds);

}  // namespace sandpit::physics
