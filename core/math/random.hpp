#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace sandpit {

/// SplitMix64, with distributions of our own: the standard ones differ between libraries.
struct Random {
  std::uint64_t state = 0;

  Random() = default;
  explicit Random(std::uint64_t seed) : state(mix(seed)) {}

  static std::uint64_t mix(std::uint64_t word) {
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9ULL;
    word = (word ^ word >> 27) * 0x94D049BB133111EBULL;
    return word ^ word >> 31;
  }

  std::uint64_t next() { return mix(state += 0x9E3779B97F4A7C15ULL); }
  /// From 0 to count - 1. The bias is below count / 2^32.
  int below(int count) { return static_cast<int>((next() >> 32) * static_cast<std::uint64_t>(count) >> 32); }
  /// Both ends included.
  int between(int low, int high) { return low + below(high - low + 1); }
  /// From 0 up to, but not including, 1.
  double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * unit(); }
  bool chance(double probability) { return unit() < probability; }

  template <class Range>
  auto pick(const Range& items) {
    return items[below(static_cast<int>(std::size(items)))];
  }

  template <class Range>
  void shuffle(Range& items) {
    for (int i = static_cast<int>(std::size(items)) - 1; i > 0; --i) std::swap(items[i], items[below(i + 1)]);
  }
};

}  // namespace sandpit
