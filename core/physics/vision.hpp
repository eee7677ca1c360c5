#pragma once

#include "sandpit/core/physics/box.hpp"

namespace sandpit::physics {

/// What can be seen from one place among boxes. The rays and the polygon use the same boxes.
class Vision {
 public:
  /// `fov` is in degrees, from edge to edge. Boxes out of range are dropped.
  Vision(Vec2 eye, Vec2 facing, double fov, double range, std::span<const Box> walls,
         std::span<const Box> others = {});

  Vec2 eye() const { return eye_; }
  bool sees(Vec2 point) const;
  /// Where the ray toward `point` ends: there, or at the first box.
  Vec2 cast(Vec2 point) const;
  /// The far edge of what is seen, in order; with the eye it makes the polygon. The range's arc is in 1°
  /// chords.
  std::vector<Vec2> rim() const;

 private:
  /// Where the nearest side can change: corners, crossings of two sides, and crossings of the range's arc.
  std::vector<Vec2> turning_points() const;

  Vec2 eye_;
  Vec2 facing_;
  double half_fov_;  ///< Radians.
  double least_cosine_;
  double range_;
  std::vector<Box> boxes_;
};

/// `count` points, spread across a round body as it is seen from `eye`.
std::vector<Vec2> body_points(Vec2 eye, Vec2 centre, double radius, int count);

/// The time that a sighting has lasted, one tick later: it grows while there is one, and otherwise fades.
inline double sighting_time(double ticks, bool sighted, double fade_rate) {
  return sighted ? ticks + 1 : std::max(ticks - fade_rate, 0.0);
}

}  // namespace sandpit::physics
