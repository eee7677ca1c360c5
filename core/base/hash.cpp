#include "sandpit/core/base/hash.hpp"

#define XXH_INLINE_ALL  // Users of the library then have nothing more to link.
#include <xxhash.h>

#include <bit>

namespace sandpit {

static_assert(std::endian::native == std::endian::little, "hashes and saved arrays are little-endian");

std::uint64_t hash_bytes(const void* data, std::size_t size, std::uint64_t seed) {
  return XXH3_64bits_withSeed(data == nullptr ? "" : data, data == nullptr ? 0 : size, seed);
}

}  // namespace sandpit
