#pragma once

#include "sandpit/core/base/map.hpp"
#include "sandpit/core/base/value.hpp"

namespace sandpit::sim::detail {

/// How the arrays and maps of one state are saved: a small one plainly, and a large one compressed. A few
/// compressed bytes can stand for a great many, so it counts them, and throws InputError past the limit. It
/// does so when saving too, or the file could not be opened again.
class Packer {
 public:
  /// Base64 text, or {"zstd": base64}.
  Value pack(std::string_view bytes);
  std::string unpack(const Value& packed);

  /// {"rows": [...]}, or {"width", "height", "cells"}, with any "links"; null for no map.
  Value pack_map(const Map& map);
  Map unpack_map(const Value& packed);

 private:
  void count(std::size_t bytes);

  std::size_t total_bytes_ = 0;
};

/// Of JSON as data: neither layout, nor the order of keys, nor 3.0 for 3 changes it.
std::uint64_t checksum_of(const Value& value);

}  // namespace sandpit::sim::detail
