#pragma once

#include <numbers>

#include "sandpit/core/math/vec2.hpp"

/// Elementary functions made of + - * / and sqrt alone, so that they give the same bits on every platform.
/// The C library's do not. All are good to about 1e-14.
namespace sandpit::math {

inline constexpr double pi = std::numbers::pi;
/// From degrees.
inline constexpr double radians(double degrees) { return degrees * (pi / 180); }
/// From radians.
inline constexpr double degrees(double radians) { return radians * (180 / pi); }

/// The cosine and sine of `angle`, in radians.
Vec2 direction(double angle);
/// Exact at every multiple of 90 degrees.
Vec2 direction_degrees(double angle);
/// atan2: from -pi to pi, and 0 for the zero vector.
double angle_of(Vec2 v);
/// e to the power of `x`.
double exp(double x);
/// Natural. As the C library's at 0, below it and at infinity.
double log(double x);
/// Whole exponents are exact wherever the result can be held exactly. Others lose a digit for each tenfold
/// of |log(result)|.
double pow(double base, double exponent);
/// Turns the unit vector `from` toward `to` by at most `most` radians.
Vec2 turn_toward(Vec2 from, Vec2 to, double most);

}  // namespace sandpit::math
