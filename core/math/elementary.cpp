#include "sandpit/core/math/elementary.hpp"

#include <cstdint>
#include <limits>

namespace sandpit::math {
namespace {

/// The direction at `quarters` right angles plus `rest` radians, with |rest| at most pi / 4.
Vec2 direction_in_quadrant(double quarters, double rest) {
  const double square = rest * rest;
  double sine = 1;
  double cosine = 1;
  for (int n = 16; n > 0; n -= 2) {  // Taylor series, by Horner's rule.
    sine = 1 - sine * square / (n * (n + 1));
    cosine = 1 - cosine * square / (n * (n - 1));
  }
  sine *= rest;
  const double quadrant = quarters - 4 * std::floor(quarters / 4);
  if (quadrant == 0) return {cosine, sine};
  if (quadrant == 1) return {-sine, cosine};
  return quadrant == 2 ? Vec2{-cosine, -sine} : Vec2{sine, -cosine};
}

/// For t from 0 to 1.
double arctangent(double t) {
  // Halving the angle twice brings t under 0.2, where eleven terms are enough.
  for (int i = 0; i < 2; ++i) t /= 1 + std::sqrt(1 + t * t);
  double sum = 0;
  for (int n = 21; n > 0; n -= 2) sum = 1.0 / n - t * t * sum;
  return 4 * t * sum;
}

}  // namespace

Vec2 direction(double angle) {
  const double quarters = std::floor(angle / (pi / 2) + 0.5);
  return direction_in_quadrant(quarters, angle - quarters * (pi / 2));
}

Vec2 direction_degrees(double angle) {
  angle = std::fmod(angle, 360);  // Exact, by definition.
  const double quarters = std::floor(angle / 90 + 0.5);
  return direction_in_quadrant(quarters, radians(angle - quarters * 90));
}

double angle_of(Vec2 v) {
  const double across = std::abs(v.x);
  const double down = std::abs(v.y);
  if (across == 0 && down == 0) return 0;
  double angle = down <= across ? arctangent(down / across) : pi / 2 - arctangent(across / down);
  if (v.x < 0) angle = pi - angle;
  return v.y < 0 ? -angle : angle;
}

double exp(double x) {
  x = std::clamp(x, -800.0, 709.0);
  const double doublings = std::floor(x / std::numbers::ln2 + 0.5);
  const double rest = x - doublings * std::numbers::ln2;
  double sum = 1;
  for (int n = 14; n > 0; --n) sum = 1 + sum * rest / n;
  return std::ldexp(sum, static_cast<int>(doublings));
}

double log(double x) {
  if (!(x > 0)) return x == 0 ? -HUGE_VAL : std::numeric_limits<double>::quiet_NaN();
  if (std::isinf(x)) return x;
  int doublings = 0;
  double rest = std::frexp(x, &doublings);
  if (rest < std::numbers::sqrt2 / 2) {
    rest *= 2;
    --doublings;
  }
  // The series of 2 artanh t, where |t| is under 0.18.
  const double t = (rest - 1) / (rest + 1);
  double sum = 0;
  for (int n = 23; n > 0; n -= 2) sum = 1.0 / n + t * t * sum;
  return 2 * t * sum + doublings * std::numbers::ln2;
}

double pow(double base, double exponent) {
  constexpr double most_by_squaring = 1e18;
  if (exponent == 0.5) return std::sqrt(base);
  if (exponent == std::floor(exponent) && std::abs(exponent) < most_by_squaring) {
    double product = 1;
    for (auto left = static_cast<std::uint64_t>(std::abs(exponent)); left != 0; left /= 2) {
      if (left % 2 == 1) product *= base;
      base *= base;
    }
    return exponent < 0 ? 1 / product : product;
  }
  const double power = exponent * log(base);
  if (std::isnan(power)) return base == 1 ? 1 : power;
  return power > 709 ? HUGE_VAL : exp(power);
}

Vec2 turn_toward(Vec2 from, Vec2 to, double most) {
  // An angle is less than its tangent, so most small turns need no arc tangent.
  constexpr double clear_of_rounding = 0.99;
  if (dot(from, to) > 0 && std::abs(cross(from, to)) < clear_of_rounding * most * dot(from, to))
    return unit_or(to, from);
  const double angle = angle_of({dot(from, to), cross(from, to)});
  if (std::abs(angle) <= most) return unit_or(to, from);
  return unit_or(rotated(from, direction(angle < 0 ? -most : most)), from);
}

}  // namespace sandpit::math
