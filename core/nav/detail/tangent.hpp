#pragma once

#include <numbers>
#include <optional>

#include "sandpit/core/math/vec2.hpp"

/// The centre of a disc takes tangents between circles round the walls' corners, and arcs of those circles.
namespace sandpit::nav::detail {

/// How far a disc may press into a wall, in cells: it lets one through a gap of just its own width.
inline constexpr double graze = 1e-7;

/// Round a corner, with the way that a path turns on it. An end of the path is a circle with no turn.
struct Circle {
  Vec2 centre;
  int turn = 0;  ///< 1 if it goes round toward +Y from +X, and -1 for the other way.
  Vec2 wall;     ///< From the corner into its wall, as 1 or -1 on each axis.

  /// Where the disc's centre is when it has that heading.
  Vec2 rim(Vec2 heading, double radius) const { return centre - perpendicular(heading) * (turn * radius); }

  /// How far a path with that heading has turned since the middle of the quarter that faces away from the
  /// wall, in radians. Nothing if it is not on that quarter.
  std::optional<double> angle_at(Vec2 heading) const {
    constexpr double half_root = std::numbers::sqrt2 / 2;
    constexpr double rounding = 1e-9;
    const double cosine = cross(heading, wall) * (turn * half_root);
    if (cosine < half_root - rounding) return std::nullopt;
    // Twice the arc tangent of the half angle, whose series is good to 1e-9 here.
    const double t = dot(heading, wall) * half_root / (1 + cosine);
    const double t2 = t * t;
    const double t4 = t2 * t2;
    const double t8 = t4 * t4;
    const double low = (1 - t2 * (1.0 / 3)) + t4 * (1.0 / 5 - t2 * (1.0 / 7));
    const double middle = (1.0 / 9 - t2 * (1.0 / 11)) + t4 * (1.0 / 13 - t2 * (1.0 / 15));
    return 2 * t * (low + t8 * (middle + t8 * (1.0 / 17 - t2 * (1.0 / 19))));
  }
};

struct Tangent {
  Vec2 heading;  ///< Of length 1.
  double length = 0;
};

/// Nothing if the circles overlap and are to be passed on opposite sides.
inline std::optional<Tangent> tangent_between(const Circle& from, const Circle& to, double radius) {
  const Vec2 way = to.centre - from.centre;
  const double aside = (to.turn - from.turn) * radius;
  const double squared = dot(way, way);
  if (squared > aside * aside) {
    const double stretch = std::sqrt(squared - aside * aside);
    return Tangent{(way * stretch - perpendicular(way) * aside) * (1 / squared), stretch};
  }
  if (std::sqrt(squared) < std::abs(aside) - graze) return std::nullopt;
  return Tangent{unit_or(perpendicular(way) * -aside, {1, 0}), 0};
}

}  // namespace sandpit::nav::detail
