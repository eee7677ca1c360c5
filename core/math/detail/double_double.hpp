#pragma once

#include <cmath>

/// Arithmetic with about 104 bits, after Dekker. It needs each operation rounded by itself, so no fused ones.
namespace sandpit::math::detail {

/// The sum of its two parts, of which `high` is that sum rounded. Magnitudes must stay under 1e290.
struct DoubleDouble {
  double high = 0;
  double low = 0;

  constexpr DoubleDouble(double value = 0, double rest = 0) : high(value), low(rest) {}
  DoubleDouble operator-() const { return {-high, -low}; }
};

inline DoubleDouble exact_sum(double a, double b) {
  const double sum = a + b;
  const double share_of_b = sum - a;
  return {sum, (a - (sum - share_of_b)) + (b - share_of_b)};
}

/// The same, where `large` is no smaller than `small`.
inline DoubleDouble ordered_sum(double large, double small) {
  const double sum = large + small;
  return {sum, small - (sum - large)};
}

/// Into two parts of 26 bits.
inline DoubleDouble halves_of(double value) {
  constexpr double splitter = 0x1p27 + 1;
  const double scaled = splitter * value;
  const double high = scaled - (scaled - value);
  return {high, value - high};
}

inline DoubleDouble exact_product(double a, double b) {
  const double product = a * b;
  const DoubleDouble x = halves_of(a);
  const DoubleDouble y = halves_of(b);
  return {product, ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low};
}

inline DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
  const DoubleDouble highs = exact_sum(a.high, b.high);
  const DoubleDouble lows = exact_sum(a.low, b.low);
  const DoubleDouble sum = ordered_sum(highs.high, highs.low + lows.high);
  return ordered_sum(sum.high, sum.low + lows.low);
}

inline DoubleDouble operator-(DoubleDouble a, DoubleDouble b) { return a + -b; }

inline DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
  const DoubleDouble product = exact_product(a.high, b.high);
  return ordered_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

inline DoubleDouble operator/(DoubleDouble a, DoubleDouble b) {
  const double quotient = a.high / b.high;
  return ordered_sum(quotient, (a - b * quotient).high / b.high);
}

inline DoubleDouble square_root(DoubleDouble a) {
  const double root = std::sqrt(a.high);
  return root == 0 ? root : ordered_sum(root, (a - exact_product(root, root)).high / (2 * root));
}

}  // namespace sandpit::math::detail
