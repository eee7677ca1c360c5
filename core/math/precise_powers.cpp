#include <array>
#include <limits>

#include "sandpit/core/math/detail/double_double.hpp"
#include "sandpit/core/math/elementary.hpp"
#include "sandpit/core/math/precise.hpp"

namespace sandpit::math::precise {
namespace {

using detail::DoubleDouble;

constexpr DoubleDouble log_of_two{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
constexpr int steps_a_doubling = 64;
/// Beyond it, an exponential is infinite or 0.
constexpr double largest_exponent = 750;

/// 2 to the power of each step's share, by Taylor's series.
const auto& powers_at_steps() {
  static const auto table = [] {
    std::array<DoubleDouble, steps_a_doubling> all;
    for (int step = 0; step < steps_a_doubling; ++step) {
      const DoubleDouble x = log_of_two * (static_cast<double>(step) / steps_a_doubling);
      all[step] = 1;
      for (int n = 30; n > 0; --n) all[step] = 1 + all[step] * x / n;
    }
    return all;
  }();
  return table;
}

/// `factor`, doubled so many times.
struct Scaled {
  DoubleDouble factor;
  int doublings = 0;

  double rounded() const {
    constexpr int least_normal = std::numeric_limits<double>::min_exponent - 1;
    if (doublings > least_normal) return std::ldexp(factor.high, doublings);
    // A subnormal number has fewer digits. Adding 1 rounds to just those, so that nothing is rounded twice.
    const DoubleDouble share = factor * std::ldexp(1, doublings - least_normal);
    return std::ldexp(share.high < 1 ? (1 + share).high - 1 : share.high, least_normal);
  }
};

Scaled exponential_of(DoubleDouble x) {
  const double steps = std::floor(x.high * (steps_a_doubling / log_of_two.high) + 0.5);
  const DoubleDouble rest = x - log_of_two * (steps / steps_a_doubling);
  const double r = rest.high;
  const double tail =
      r * r * r *
      (1.0 / 6 + r * (1.0 / 24 + r * (1.0 / 120 + r * (1.0 / 720 + r * (1.0 / 5040 + r / 40320)))));
  const double doublings = std::floor(steps / steps_a_doubling);
  const DoubleDouble& near = powers_at_steps()[static_cast<int>(steps - doublings * steps_a_doubling)];
  return {near + near * (rest + rest * rest * 0.5 + tail), static_cast<int>(doublings)};
}

double rounded_exponential(DoubleDouble x) {
  if (std::abs(x.high) > largest_exponent) return x.high > 0 ? HUGE_VAL : 0;
  return exponential_of(x).rounded();
}

/// Of a finite number above 0.
DoubleDouble logarithm_of(double x) {
  constexpr double near_one = 0x1p-20;
  if (const double u = x - 1; std::abs(u) < near_one)
    return u - detail::exact_product(u, u) * 0.5 + u * u * u * (1.0 / 3 - u * (1.0 / 4 - u / 5));
  // One step of Newton's method, from the quick estimate.
  const double estimate = math::log(x);
  const Scaled inverse = exponential_of(-estimate);
  return estimate + (inverse.factor * std::ldexp(x, inverse.doublings) - 1);
}

bool has_finite_logarithm(double x) { return x > 0 && std::isfinite(x); }

/// It is exact where 106 bits hold the result, so one that lies half way between two doubles rounds rightly.
double whole_power(double base, int exponent) {
  DoubleDouble product = 1;
  DoubleDouble square = base;
  for (int left = std::abs(exponent); left != 0; left /= 2) {
    if (left % 2 == 1) product = product * square;
    if (left > 1) square = square * square;
  }
  return exponent < 0 ? (1 / product).high : product.high;
}

double power_of_magnitude(double base, double exponent) {
  constexpr double most_by_squaring = 64;
  constexpr double most_doublings = 900;
  if (base == 1) return 1;
  if (!has_finite_logarithm(base) || std::isinf(exponent)) return (base > 1) == (exponent > 0) ? HUGE_VAL : 0;
  if (exponent == 0.5) return std::sqrt(base);
  const bool is_small_and_whole = std::abs(exponent) <= most_by_squaring && exponent == std::floor(exponent);
  if (is_small_and_whole && (std::abs(std::ilogb(base)) + 1) * std::abs(exponent) < most_doublings)
    return whole_power(base, static_cast<int>(exponent));
  const DoubleDouble logarithm = logarithm_of(base);
  const double rough = logarithm.high * exponent;
  return rounded_exponential(std::abs(rough) > largest_exponent ? rough : logarithm * exponent);
}

}  // namespace

double exp(double x) { return std::isnan(x) ? x : rounded_exponential(x); }
double log(double x) { return has_finite_logarithm(x) ? logarithm_of(x).high : math::log(x); }
double log2(double x) { return has_finite_logarithm(x) ? (logarithm_of(x) / log_of_two).high : math::log(x); }

double log10(double x) {
  static const DoubleDouble log_of_ten = logarithm_of(10);
  return has_finite_logarithm(x) ? (logarithm_of(x) / log_of_ten).high : math::log(x);
}

double pow(double base, double exponent) {
  if (exponent == 2) return base * base;
  if (exponent == 0 || base == 1) return 1;
  const bool is_root_of_negative = base < 0 && std::isfinite(base) && exponent != std::floor(exponent);
  if (std::isnan(base) || std::isnan(exponent) || is_root_of_negative)
    return std::numeric_limits<double>::quiet_NaN();
  const double magnitude = power_of_magnitude(std::abs(base), exponent);
  const bool is_negative = std::signbit(base) && std::abs(std::fmod(exponent, 2)) == 1;
  return is_negative ? -magnitude : magnitude;
}

}  // namespace sandpit::math::precise
