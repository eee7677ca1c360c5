#include <bit>
#include <utility>

#include "sandpit/core/math/elementary.hpp"
#include "scenes/mingle/mingle.hpp"

namespace sandpit::scenes::mingle {
namespace {

constexpr double touching = 2 * body_radius;
constexpr double look_ahead = 1.7;
constexpr double acceleration = 22;     // Cells a second, each second.
constexpr double turn_per_tick = 0.16;  // Radians.
constexpr int most_separations = 12;

/// The bodies that collide, in a hashed grid of squares `look_ahead` wide.
class Neighbours {
 public:
  Neighbours(std::vector<Body>& bodies, Scratch& scratch) : bodies_(bodies), scratch_(scratch) {
    scratch.heads.assign(std::bit_ceil(std::max<std::size_t>(4 * bodies.size(), 1024)), -1);
    scratch.next.resize(bodies.size());
    for (int i = 0; i < std::ssize(bodies); ++i) {
      if (bodies[i].role != Role::bullet)
        scratch.next[i] = std::exchange(head(square_of(bodies[i].position)), i);
    }
  }

  template <class Visit>
  void around(const Body& body, Visit visit) const {
    const Cell square = square_of(body.position);
    for (int i = 0; i < 9; ++i) {
      for (int other = head(square + Cell{i % 3 - 1, i / 3 - 1}); other >= 0; other = scratch_.next[other]) {
        if (&bodies_[other] != &body) visit(bodies_[other]);
      }
    }
  }

 private:
  static Cell square_of(Vec2 position) { return cell_at(position / look_ahead); }
  // Nine squares side by side never share a head.
  int& head(Cell square) const {
    return scratch_.heads[static_cast<unsigned>(square.x + square.y * 157) & (scratch_.heads.size() - 1)];
  }

  std::vector<Body>& bodies_;
  Scratch& scratch_;
};

/// Bends the desired velocity round whoever it is closing in on.
Vec2 steered(const Body& body, const Neighbours& neighbours) {
  const double speed = length(body.desired);
  if (speed == 0) return {};
  const Vec2 way = body.desired / speed;
  const double reach = std::min(look_ahead, distance(body.position, body.goal) + body_radius);
  double swerve = 0;
  neighbours.around(body, [&](const Body& other) {
    const Vec2 offset = other.position - body.position;
    const double ahead = dot(offset, way);
    const double aside = cross(way, offset);
    const double closing = std::clamp(1 - dot(other.velocity, way) / speed, 0.0, 1.0);
    if (ahead <= 0 || ahead >= reach || std::abs(aside) >= touching + 0.15) return;
    // Dead ahead, everyone passes on the same hand.
    swerve += (aside > -0.05 ? -1 : 1) * closing * (1 - ahead / reach) *
              (1 - std::abs(aside) / (touching + 0.15)) * 5;
  });
  return unit_or(way + perpendicular(way) * std::clamp(swerve, -2.0, 2.0)) * speed;
}

/// Returns the deepest overlap that it found.
double separate(State& state, const Neighbours& neighbours) {
  double deepest = 0;
  for (Body& body : state.bodies) {
    if (body.role == Role::bullet) continue;
    neighbours.around(body, [&](Body& other) {
      const Vec2 offset = other.position - body.position;
      if (other.id < body.id || dot(offset, offset) >= touching * touching) return;
      const double overlap = touching - length(offset);
      // The leader hardly gives way: every slot in the line would move with it.
      const double share = body.role == Role::leader ? 0.1 : other.role == Role::leader ? 0.9 : 0.5;
      const Vec2 push = unit_or(offset, {1, 0}) * overlap;
      body.position -= push * share;
      other.position += push * (1 - share);
      deepest = std::max(deepest, overlap);
    });
  }
  return deepest;
}

}  // namespace

void move_bodies(State& state, Scratch& scratch) {
  const Neighbours before(state.bodies, scratch);
  for (Body& body : state.bodies) {
    const bool flies = body.role == Role::bullet;
    body.velocity = flies ? body.desired
                          : body.velocity + limited(steered(body, before) - body.velocity,
                                                    acceleration * sim::tick_seconds);
  }
  for (Body& body : state.bodies) {
    body.position += body.velocity * sim::tick_seconds;
    if (length(body.velocity) > 0.4)
      body.heading =
          math::turn_toward(body.heading, body.velocity, body.role == Role::bullet ? 4 : turn_per_tick);
  }
  const Neighbours after(state.bodies, scratch);
  for (int round = 0; round < most_separations && separate(state, after) > 0.02; ++round) {
  }
}

}  // namespace sandpit::scenes::mingle
