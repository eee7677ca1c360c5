#include "sandpit/core/agents/detail/forces.hpp"

#include "sandpit/core/agents/detail/gait.hpp"
#include "sandpit/core/agents/walls.hpp"

namespace sandpit::agents::detail {
namespace {

constexpr double look_ahead = 1.7;   // Cells.
constexpr double acceleration = 22;  // Cells a second, each second.
constexpr int most_separations = 12;
constexpr double overlap_left = 0.02;  // Cells.

Vec2 wish_of(const Walker& walker) {
  if (walker.is_steered && !walker.is_on_link()) return walker.steering;
  return walker.is_moving() ? velocity_along_route(walker) : Vec2();
}

/// One without mass needs no braking, and stops just on each point.
Vec2 massless_wish(const Walker& walker, double seconds) {
  if (walker.is_steered || !walker.is_moving()) return wish_of(walker);
  return limited((walker.route.target() - walker.position) / seconds, walker.speed * walker.pace);
}

/// Bends the wish round whoever the walker is closing in on.
Vec2 swerved(const Walker& walker, Vec2 wish, const Walkers& walkers, const BodyGrid& grid) {
  constexpr double berth = 0.15;
  constexpr double dead_ahead = 0.05;  // Within so many cells of its line, everyone passes on the same hand.
  constexpr double keenness = 5;
  constexpr double sharpest = 2;  // The tangent of the turn.
  const double speed = length(wish);
  if (speed == 0) return {};
  const Vec2 way = wish / speed;
  const double reach = std::min(look_ahead, distance(walker.position, walker.goal) + walker.radius);
  double swerve = 0;
  grid.for_each_near(walker.position, [&](int index) {
    const Walker& other = walkers[index];
    const double ahead = dot(other.position - walker.position, way);
    const double aside = cross(way, other.position - walker.position);
    const double lane = walker.radius + other.radius + berth;
    if (!other.is_solid || ahead <= 0 || ahead >= reach || std::abs(aside) >= lane) return;
    const double closing = std::clamp(1 - dot(other.velocity, way) / speed, 0.0, 1.0);
    const double urgency = closing * (1 - ahead / reach) * (1 - std::abs(aside) / lane);
    swerve += (aside > -dead_ahead ? -keenness : keenness) * urgency;
  });
  return unit_or(way + perpendicular(way) * std::clamp(swerve, -sharpest, sharpest)) * speed;
}

/// A step of the same length round a corner that juts out into its way. It is zero if there is none.
Vec2 round_a_corner(const Walker& walker, Vec2 step, const Map& map) {
  Vec2 turned;
  for_each_wall_near(map, walker.position, walker.radius + length(step), [&](Vec2 to_wall) {
    const bool is_corner = to_wall.x != 0 && to_wall.y != 0;
    if (!is_corner || dot(to_wall, step) <= 0) return;
    const Vec2 tangent = perpendicular(unit_or(to_wall));
    turned = tangent * std::copysign(length(step), dot(tangent, step));
  });
  return turned;
}

/// As much of a step as the walls allow: all of it, or whichever way along them gains the most.
Vec2 along_walls(const Walker& walker, Vec2 step, const Map& map) {
  const auto is_free = [&](Vec2 way) {
    return can_slide(map, walker.position, walker.position + way, walker.radius);
  };
  if (step == Vec2() || is_free(step)) return step;
  Vec2 best;
  for (const Vec2 way : {Vec2{step.x, 0}, Vec2{0, step.y}, round_a_corner(walker, step, map)}) {
    if (dot(way, step) > dot(best, step) && is_free(way)) best = way;
  }
  return best;
}

/// Returns the deepest overlap that it found.
double separate(Walkers& walkers, const Map& map, const BodyGrid& grid) {
  constexpr double share_of_the_unyielding = 0.1;
  double deepest = 0;
  for (Walker& walker : walkers) {
    if (!walker.is_solid) continue;
    grid.for_each_near(walker.position, [&](int index) {
      Walker& other = walkers[index];
      const Vec2 offset = other.position - walker.position;
      const double touching = walker.radius + other.radius;
      if (other.id <= walker.id || dot(offset, offset) >= touching * touching || !other.is_solid) return;
      const double overlap = touching - length(offset);
      double share = 0.5;
      if (walker.yields != other.yields)
        share = other.yields ? share_of_the_unyielding : 1 - share_of_the_unyielding;
      const Vec2 push = unit_or(offset, {1, 0}) * overlap;
      walker.position += along_walls(walker, push * -share, map);
      other.position += along_walls(other, push * (1 - share), map);
      deepest = std::max(deepest, overlap);
    });
  }
  return deepest;
}

}  // namespace

void move_by_forces(Walkers& walkers, const Map& map, TrafficScratch& scratch, double seconds) {
  const bool may_touch = std::ranges::any_of(walkers, &Walker::is_solid);
  if (may_touch) {
    // A step is far shorter than the look ahead, so one sorting also serves for the contacts after it.
    for (const Walker& walker : walkers)
      scratch.bodies.push_back({.position = walker.position, .radius = walker.radius});
    scratch.grid.sort(scratch.bodies, look_ahead);
  }
  for (Walker& walker : walkers) {
    if (!walker.is_solid) {
      walker.velocity = massless_wish(walker, seconds);
      continue;
    }
    const Vec2 wish = swerved(walker, wish_of(walker), walkers, scratch.grid);
    walker.velocity += limited(wish - walker.velocity, acceleration * seconds);
  }
  for (Walker& walker : walkers) {
    const Vec2 step = along_walls(walker, walker.velocity * seconds, map);
    advance(walker, step / seconds, seconds);
  }
  for (int round = 0; may_touch && round < most_separations; ++round) {
    if (separate(walkers, map, scratch.grid) <= overlap_left) break;
  }
}

}  // namespace sandpit::agents::detail
