#pragma once

#include <unordered_map>

#include "sandpit/core/base/archive.hpp"

/// The four things that are done with a list of fields.
namespace sandpit::sim {

using Fields = std::function<void(Archive&)>;

std::uint64_t hash_fields(const Fields& fields);
Value save_fields(const Fields& fields);
/// Throws InputError, naming the field.
void load_fields(const Value& saved, const Fields& fields);

/// Adds up the memory of many states, counting each shared part once.
class MemoryLedger {
 public:
  void add(const Fields& fields) { book(fields, 1); }
  /// The state must be as it was when it was added.
  void remove(const Fields& fields) { book(fields, -1); }
  std::size_t bytes() const { return bytes_; }

 private:
  class ByteCounter;
  void book(const Fields& fields, int sign);

  std::unordered_map<const void*, int> users_;
  std::int64_t bytes_ = 0;
};

}  // namespace sandpit::sim
