#pragma once

#include <algorithm>
#include <cmath>

namespace sandpit {

/// A point or direction, in cells. X grows to the right and Y downward.
struct Vec2 {
  double x = 0;
  double y = 0;

  bool operator==(const Vec2&) const = default;
  Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
  Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
  Vec2 operator-() const { return {-x, -y}; }
  Vec2 operator*(double factor) const { return {x * factor, y * factor}; }
  Vec2 operator/(double divisor) const { return {x / divisor, y / divisor}; }
  Vec2& operator+=(Vec2 other) { return *this = *this + other; }
  Vec2& operator-=(Vec2 other) { return *this = *this - other; }
};

inline double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
// sqrt is correctly rounded on every platform; hypot is not.
inline double length(Vec2 v) { return std::sqrt(dot(v, v)); }
inline double distance(Vec2 a, Vec2 b) { return length(b - a); }
inline Vec2 lerp(Vec2 a, Vec2 b, double t) { return a + (b - a) * t; }
/// A quarter turn from +X toward +Y.
inline Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }
/// Turns `v` by the angle of the unit vector `turn`.
inline Vec2 rotated(Vec2 v, Vec2 turn) { return turn * v.x + perpendicular(turn) * v.y; }

inline Vec2 unit_or(Vec2 v, Vec2 fallback = {}) {
  const double size = length(v);
  return size > 1e-12 ? v / size : fallback;
}

inline Vec2 limited(Vec2 v, double longest) {
  const double size = length(v);
  return size > longest ? v * (longest / size) : v;
}

/// An axis-aligned box, edges included.
struct Bounds {
  Vec2 min;
  Vec2 max;

  bool operator==(const Bounds&) const = default;
  Vec2 size() const { return max - min; }
  Vec2 centre() const { return lerp(min, max, 0.5); }
  bool contains(Vec2 p) const { return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y; }
  Bounds grown(double margin) const { return {min - Vec2{margin, margin}, max + Vec2{margin, margin}}; }
  Vec2 clamp(Vec2 p) const { return {std::clamp(p.x, min.x, max.x), std::clamp(p.y, min.y, max.y)}; }
};

}  // namespace sandpit
