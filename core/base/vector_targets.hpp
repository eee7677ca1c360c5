// The instruction sets for which Highway compiles a file. Include this before any header of Highway's.
#pragma once

// Our batches fill 256 bits and no more, and vectors of no fixed size cannot be members.
#define HWY_DISABLED_TARGETS \
  (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_AVX3 | HWY_AVX3_DL | HWY_SSSE3)
