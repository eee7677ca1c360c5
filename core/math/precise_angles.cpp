#include <array>
#include <limits>

#include "sandpit/core/math/detail/double_double.hpp"
#include "sandpit/core/math/elementary.hpp"
#include "sandpit/core/math/precise.hpp"

namespace sandpit::math::precise {
namespace {

using detail::DoubleDouble;
using detail::exact_product;

constexpr std::array right_angle_parts{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110};
constexpr DoubleDouble right_angle{right_angle_parts[0], right_angle_parts[1]};
constexpr double no_angle = std::numeric_limits<double>::quiet_NaN();
/// Below it, a sine or a tangent rounds to the angle itself.
constexpr double tiny_angle = 0x1p-30;

/// An angle as so many right angles, and a rest of at most half of one.
struct Reduced {
  double quarters = 0;
  DoubleDouble rest;
};

/// Payne and Hanek's method: only those digits of 2 / pi count that do not give whole turns.
Reduced reduce_large(double angle) {
  constexpr int bits_a_digit = 24;
  constexpr int digits_used = 10;
  static constexpr std::array two_over_pi{
      0xA2F983, 0x6E4E44, 0x1529FC, 0x2757D1, 0xF534DD, 0xC0DB62, 0x95993C, 0x439041, 0xFE5163, 0xABDEBB,
      0xC561B7, 0x246E3A, 0x424DD2, 0xE00649, 0x2EEA09, 0xD1921C, 0xFE1DEB, 0x1CB129, 0xA73EE8, 0x8235F5,
      0x2EBB44, 0x84E99C, 0x7026B4, 0x5F7E41, 0x3991D6, 0x398353, 0x39F49C, 0x845F8B, 0xBDF928, 0x3B1FF8,
      0x97FFDE, 0x05980F, 0xEF2F11, 0x8B5A0A, 0x6D1F6D, 0x367ECF, 0x27CB09, 0xB74F46, 0x3F669E, 0x5FEA2D,
      0x7527BA, 0xC7EBE5, 0xF17B3D, 0x0739F7, 0x8A5292, 0xEA6BFB, 0x5FB11F, 0x8D5D08, 0x560330, 0x46FC7B};
  int exponent = 0;
  const DoubleDouble halves = detail::halves_of(std::frexp(angle, &exponent));
  const int first = std::max((exponent - std::numeric_limits<double>::digits - 2) / bits_a_digit, 0);
  Reduced reduced;
  for (int digit = first; digit < first + digits_used; ++digit) {
    for (const double half : {halves.high, halves.low}) {
      const double term = std::ldexp(half * two_over_pi.at(digit), exponent - bits_a_digit * (digit + 1));
      reduced.rest = reduced.rest + std::fmod(term, 4);
      const double whole = std::floor(reduced.rest.high + 0.5);
      reduced.quarters += whole;
      reduced.rest = reduced.rest - whole;
    }
  }
  reduced.rest = reduced.rest * right_angle;
  return reduced;
}

Reduced reduce(double angle) {
  constexpr double large_angle = 1e6;
  if (std::abs(angle) > large_angle) return reduce_large(angle);
  Reduced reduced{std::floor(angle / right_angle.high + 0.5), angle};
  if (reduced.quarters == 0) return reduced;
  for (const double part : right_angle_parts)
    reduced.rest = reduced.rest - exact_product(reduced.quarters, part);
  return reduced;
}

struct Direction {
  DoubleDouble cosine;
  DoubleDouble sine;
};

constexpr int steps_a_radian = 64;

/// At each step up to half a right angle, by Taylor's series.
const auto& directions_at_steps() {
  static const auto table = [] {
    std::array<Direction, steps_a_radian> all;
    for (int step = 0; step < steps_a_radian; ++step) {
      const double angle = static_cast<double>(step) / steps_a_radian;
      Direction sums{1, 1};
      for (int n = 30; n > 0; n -= 2) {
        sums.sine = 1 - sums.sine * (angle * angle) / (n * (n + 1));
        sums.cosine = 1 - sums.cosine * (angle * angle) / (n * (n - 1));
      }
      all[step] = {sums.cosine, sums.sine * angle};
    }
    return all;
  }();
  return table;
}

Direction direction_at(double angle) {
  const Reduced reduced = reduce(angle);
  const double step = std::floor(reduced.rest.high * steps_a_radian + 0.5);
  const DoubleDouble small = reduced.rest - step / steps_a_radian;
  const DoubleDouble square = small * small;
  const double s = square.high;
  const DoubleDouble small_sine = small - small.high * s * (1.0 / 6 - s * (1.0 / 120 - s / 5040));
  const DoubleDouble small_cosine = 1 - square * 0.5 + s * s * (1.0 / 24 - s * (1.0 / 720 - s / 40320));
  Direction near = directions_at_steps()[static_cast<int>(std::abs(step))];
  if (step < 0) near.sine = -near.sine;
  const DoubleDouble cosine = near.cosine * small_cosine - near.sine * small_sine;
  const DoubleDouble sine = near.sine * small_cosine + near.cosine * small_sine;
  const double quadrant = reduced.quarters - 4 * std::floor(reduced.quarters / 4);
  if (quadrant == 0) return {cosine, sine};
  if (quadrant == 1) return {-sine, cosine};
  return quadrant == 2 ? Direction{-cosine, -sine} : Direction{sine, -cosine};
}

/// Of a vector whose length is about 1. What the quick estimate lacks is the angle of the vector, turned back
/// by it.
double angle_to(DoubleDouble x, DoubleDouble y) {
  const double estimate = angle_of({x.high, y.high});
  const Direction way = direction_at(estimate);
  const double along = x.high * way.cosine.high + y.high * way.sine.high;
  return estimate + (y * way.cosine - x * way.sine).high / along;
}

/// The other side of a right triangle whose longest is 1.
DoubleDouble other_side(double side) {
  return square_root(detail::exact_sum(1, -side) * detail::exact_sum(1, side));
}

}  // namespace

double sin(double x) {
  if (!std::isfinite(x)) return no_angle;
  return std::abs(x) < tiny_angle ? x : direction_at(x).sine.high;
}

double cos(double x) { return std::isfinite(x) ? direction_at(x).cosine.high : no_angle; }

double tan(double x) {
  if (!std::isfinite(x)) return no_angle;
  if (std::abs(x) < tiny_angle) return x;
  const Direction way = direction_at(x);
  return (way.sine / way.cosine).high;
}

double asin(double x) {
  if (std::abs(x) < tiny_angle) return x;
  return std::abs(x) <= 1 ? angle_to(other_side(x), x) : no_angle;
}

double acos(double x) { return std::abs(x) <= 1 ? angle_to(x, other_side(x)) : no_angle; }

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return no_angle;
  if (std::signbit(y)) return -atan2(-y, x);
  if (y == 0) return std::signbit(x) ? pi : 0;
  if (std::isinf(x) || std::isinf(y))
    return angle_to(std::isinf(x) ? std::copysign(1, x) : 0, std::isinf(y) ? 1 : 0);
  if (x > 0 && y / x < tiny_angle * tiny_angle) return y / x;
  const int scale = -std::ilogb(std::max(std::abs(x), y));
  return angle_to(std::ldexp(x, scale), std::ldexp(y, scale));
}

}  // namespace sandpit::math::precise
