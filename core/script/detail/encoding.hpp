#pragma once

#include <array>
#include <cstring>

#include "sandpit/core/base/error.hpp"

/// The bytes of a `Data`. A value is a tag and what that calls for; numbers are in the machine's own order,
/// as in every saved array.
namespace sandpit::script::detail {

enum class Tag : char {
  no = 'f',
  yes = 't',
  integer = 'i',  ///< 8 bytes.
  real = 'd',     ///< 8 bytes.
  text = 's',     ///< A Count, and so many bytes.
  agent = 'a',    ///< A Count, which is its id.
  /// Two Counts. Then the values at 1 to the first, and as many keys with their values as the second, sorted.
  table = '{',
  shared_table = '[',  ///< The same, for one that comes again.
  again = '^',         ///< A Count, which is the offset of an earlier shared table.
  constant = 'c',      ///< As a text, which is its name. See constants.hpp.
  object = 'o',        ///< A table, and then its metatable.
  vector = 'v',        ///< A table, whose metatable is that of vectors.
};
using Count = std::uint32_t;

/// Appends their bytes, in one go.
template <class... Plain>
void put(std::string& bytes, Plain... plain) {
  std::array<char, (sizeof(Plain) + ...)> buffer;
  char* end = buffer.data();
  ((std::memcpy(end, &plain, sizeof plain), end += sizeof plain), ...);
  bytes.append(buffer.data(), buffer.size());
}

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes), size_(bytes.size()) {}

  std::size_t offset() const { return size_ - rest_.size(); }
  bool is_done() const { return rest_.empty(); }
  std::string_view take_bytes(std::size_t count) {
    if (count > rest_.size()) throw InputError("the memory ends in the middle of a value");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }
  template <class Plain>
  Plain take() {
    Plain plain{};
    take_bytes(sizeof plain).copy(reinterpret_cast<char*>(&plain), sizeof plain);
    return plain;
  }

 private:
  std::string_view rest_;
  std::size_t size_;
};

}  // namespace sandpit::script::detail
