#pragma once

#include "sandpit/core/script/detail/vm.hpp"

/// Between a memory as Lua's tables, and as the bytes of a `Data`.
namespace sandpit::script::detail {

/// Something that a memory cannot keep.
class PackingError : public InputError {
 public:
  using InputError::InputError;

  Names path;                  ///< The keys that lead to it, innermost first, as `Key::as_index` has them.
  std::optional<Place> maker;  ///< Where it was made, if it is a function.
};

/// Replaces `bytes` by those of the table on the top of the stack, which it pops. An empty table has none.
/// Returns whether it is flat: it has only texts as keys, no metatable, and no table in it but constants.
bool pack_memory(lua_State* lua, std::size_t most_bytes, std::string& bytes);
/// The bytes have been checked: when they were made, or loaded.
void push_unpacked(lua_State* lua, std::string_view bytes);

}  // namespace sandpit::script::detail
