#include "scenes/hide_and_seek/falls.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

// In cells a second. The seeker slides about three cells, and the tool clears the doorway behind it.
constexpr double seeker_recoil = 7;
constexpr double tool_recoil = 4;
constexpr double tool_spin = 2.5;     // Radians a second.
constexpr double sliding_drag = 2.2;  // The share of its speed that a fallen seeker loses in a second.

/// Straight out of the fort that the tool closes, or else toward the seeker that pulls it.
Vec2 way_out(const State& state, int tool, Vec2 seeker) {
  for (const Piece& piece : state.works.fort.pieces) {
    if (state.tool_in(piece) == tool) return piece.outward;
  }
  const Box& shape = state.bodies[tool].shape;
  return unit_or(seeker - shape.closest_to(seeker), shape.axis);
}

}  // namespace

void knock_down_seekers(Play& play, int tool) {
  State& state = play.scene.state;
  const auto ticks = static_cast<int>(play.scene.params.stun_time * sim::ticks_per_second);
  for (Player& seeker : state.players) {
    if (ticks == 0 || state.kinds[seeker.body] != Kind::seeker || seeker.legs.held != tool) continue;
    Body& body = state.bodies[seeker.body];
    Body& thrown = state.bodies[tool];
    const Vec2 at = body.shape.centre;
    const Vec2 backward = way_out(state, tool, at);
    play.interrupt(seeker);
    seeker.activity = Activity::stunned;
    seeker.stunned_ticks = ticks;
    body.velocity = backward * seeker_recoil;
    thrown.locked = false;
    // The hider was leaning on any loosened wedges, so they tumble out too.
    for (const int link : with_props(state, tool)) state.bodies[link].velocity = backward * tool_recoil;
    thrown.spin = cross(at - thrown.shape.centre, backward) < 0 ? -tool_spin : tool_spin;
  }
}

void lie_stunned(State& state, Player& seeker) {
  Body& body = state.bodies[seeker.body];
  body.force = body.velocity * (-sliding_drag * body.mass);
  seeker.activity = Activity::stunned;
  --seeker.stunned_ticks;
}

}  // namespace sandpit::scenes::hide_and_seek
