#pragma once

#include <bit>
#include <cstdint>
#include <limits>

#include "sandpit/core/math/elementary.hpp"

/// Like those in elementary.hpp, these give the same bits on every platform. They are good only to 1e-10, and
/// several times as quick: each is a short series, summed in parts that do not wait for each other.
namespace sandpit::math {

inline constexpr int exponent_bias = 1023;
inline constexpr int mantissa_bits = 52;

inline double quick_exp(double power) {
  constexpr double widest = 700;
  power = std::clamp(power, -widest, widest);
  const auto biased = static_cast<std::int64_t>(power * std::numbers::log2e + (exponent_bias + 0.5));
  const double r = power - static_cast<double>(biased - exponent_bias) * std::numbers::ln2;
  const double r2 = r * r;
  const double r4 = r2 * r2;
  const double low = (1 + r) + r2 * (1.0 / 2 + r * (1.0 / 6));
  const double middle = (1.0 / 24 + r * (1.0 / 120)) + r2 * (1.0 / 720 + r * (1.0 / 5040));
  const double high = 1.0 / 40320 + r * (1.0 / 362880);
  return (low + r4 * (middle + r4 * high)) * std::bit_cast<double>(biased << mantissa_bits);
}

inline double quick_log(double x) {
  if (!(x >= std::numeric_limits<double>::min() && x <= std::numeric_limits<double>::max())) return log(x);
  // The power of 2 that leaves a factor between the root of a half and that of 2.
  const auto bits = std::bit_cast<std::int64_t>(x);
  const std::int64_t doublings =
      (bits - std::bit_cast<std::int64_t>(std::numbers::sqrt2 / 2)) >> mantissa_bits;
  const auto rest = std::bit_cast<double>(bits - doublings * (std::int64_t{1} << mantissa_bits));
  const double t = (rest - 1) / (rest + 1);
  const double t2 = t * t;
  const double t4 = t2 * t2;
  const double sum =
      (1 + t2 * (1.0 / 3)) + t4 * ((1.0 / 5 + t2 * (1.0 / 7)) + t4 * (1.0 / 9 + t2 * (1.0 / 11)));
  return 2 * t * sum + static_cast<double>(doublings) * std::numbers::ln2;
}

/// The sine of pi times `half_turns`, which must be within 10,000 of 0.
inline double quick_sin_pi(double half_turns) {
  constexpr std::int64_t even_offset = 16'384;  // So that the cast rounds down.
  const auto whole = static_cast<std::int64_t>(half_turns + (even_offset + 0.5));
  const double r = (half_turns - static_cast<double>(whole - even_offset)) * pi;
  const double r2 = r * r;
  const double r4 = r2 * r2;
  const double low = (1 - r2 * (1.0 / 6)) + r4 * (1.0 / 120 - r2 * (1.0 / 5040));
  const double high =
      (1.0 / 362'880 - r2 * (1.0 / 39'916'800)) + r4 * (1.0 / 6'227'020'800 - r2 * (1.0 / 1'307'674'368'000));
  return r * (low + r4 * r4 * high) * static_cast<double>(1 - 2 * (whole & 1));
}

}  // namespace sandpit::math
