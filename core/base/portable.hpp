#pragma once

#include <algorithm>
#include <array>

/// What compilers and systems spell differently. No result depends on any of it. SANDPIT_PLAIN_CPP chooses
/// the forms that every compiler has, so that they can be tested.

#if defined(__GNUC__) && !defined(SANDPIT_PLAIN_CPP)
#define SANDPIT_HAS_GNU_EXTENSIONS
#define SANDPIT_NOINLINE [[gnu::noinline]]
#define SANDPIT_ALWAYS_INLINE [[gnu::always_inline]]
#define SANDPIT_FLATTEN [[gnu::flatten]]
#define SANDPIT_COLD [[gnu::cold]]
#define SANDPIT_UNROLL_8 _Pragma("GCC unroll 8")
#else
#define SANDPIT_NOINLINE
#define SANDPIT_ALWAYS_INLINE
#define SANDPIT_FLATTEN
#define SANDPIT_COLD
#define SANDPIT_UNROLL_8
#endif

namespace sandpit::portable {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

#ifdef SANDPIT_HAS_GNU_EXTENSIONS

SANDPIT_ALWAYS_INLINE inline void prefetch(const void* address) { __builtin_prefetch(address); }

using FourFloats = float __attribute__((vector_size(16)));

inline FourFloats larger(FourFloats a, FourFloats b) { return a > b ? a : b; }
inline float largest(FourFloats all) {
  all = larger(all, __builtin_shufflevector(all, all, 2, 3, 0, 1));
  return larger(all, __builtin_shufflevector(all, all, 1, 0, 3, 2))[0];
}

#else

inline void prefetch(const void* /*address*/) {}

struct alignas(16) FourFloats : std::array<float, 4> {};

inline FourFloats operator-(FourFloats a, FourFloats b) {
  return {{a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]}};
}
inline FourFloats operator*(FourFloats a, float factor) {
  return {{a[0] * factor, a[1] * factor, a[2] * factor, a[3] * factor}};
}
inline FourFloats larger(FourFloats a, FourFloats b) {
  return {{std::max(a[0], b[0]), std::max(a[1], b[1]), std::max(a[2], b[2]), std::max(a[3], b[3])}};
}
inline float largest(FourFloats all) { return std::ranges::max(all); }

#endif

}  // namespace sandpit::portable
