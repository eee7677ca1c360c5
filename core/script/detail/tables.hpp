#pragma once

#include "sandpit/core/script/detail/vm.hpp"

/// Lua's tables, read in an order that is the same on every run. Lua's own depends on addresses.
namespace sandpit::script::detail {

/// Numbers come first, then texts by their bytes, then false and true, then agents by id.
struct Key {
  enum class Kind : std::uint8_t { number, text, boolean, agent };
  Kind kind = Kind::number;
  double number = 0;
  std::optional<lua_Integer> whole;  ///< Which a double may not hold exactly.
  std::string_view text;             ///< It lasts while the table has the key.

  /// Throws InputError for a table or function, which has no order.
  static Key at(lua_State* lua, int index);
  void push(lua_State* lua) const;
  bool operator<(const Key& other) const {
    return std::tie(kind, number, whole, text) < std::tie(other.kind, other.number, other.whole, other.text);
  }
};

/// Adds the table's keys to `keys`, sorted, but for those from 1 to `listed`.
void add_sorted_keys(lua_State* lua, int table, lua_Integer listed, std::vector<Key>& keys);
/// Replaces a frozen table on the top of the stack by the one that holds its content. Returns whether the
/// script has given it a metatable.
bool open_table(lua_State* lua);

/// These two read the value on the top of the stack, leave it there, and throw InputError.
Value value_of_top(lua_State* lua);
/// Appends the bytes of a `Data`.
void encode_top(lua_State* lua, std::size_t most_bytes, std::string& bytes);
void push_decoded(lua_State* lua, std::string_view bytes);

}  // namespace sandpit::script::detail
