#pragma once

#include <cstddef>
#include <cstdint>

namespace sandpit {

/// XXH3. Saved files hold these hashes, so the function must never change.
std::uint64_t hash_bytes(const void* data, std::size_t size, std::uint64_t seed = 0);

inline std::uint64_t hash_combine(std::uint64_t hash, std::uint64_t word) {
  return hash_bytes(&word, sizeof word, hash);
}

}  // namespace sandpit
