#pragma once

#include "sandpit/core/sim/archives.hpp"

namespace sandpit::sim {

/// Fields as bytes, in their order and without their names. That is many times as quick as JSON, but only a
/// program with the very same fields can read them.
class ByteCodec {
 public:
  /// The bytes begin with `reserved` ones that are left to the caller, and last until the next call.
  std::span<char> write(std::size_t reserved, const Fields& fields);
  /// Throws InputError unless the bytes are just those fields.
  void read(std::string_view bytes, const Fields& fields);

 private:
  class Writer;
  class Reader;

  std::vector<char> buffer_;
  // A map seldom changes, so the latest is kept in both forms.
  Map map_;
  std::string packed_map_;
};

}  // namespace sandpit::sim
