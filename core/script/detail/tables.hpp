#pragma once

#include "sandpit/core/script/detail/vm.hpp"

/// Lua's tables, read in an order that is the same on every run. Lua's own depends on addresses.
namespace sandpit::script::detail {

/// Numbers come first, then texts by their bytes, false and true, agents by id, tables by age, and functions.
struct Key {
  enum class Kind : std::uint8_t { number, text, boolean, agent, table, function };
  Kind kind = Kind::number;
  double number = 0;
  std::optional<lua_Integer> whole;  ///< Which a double may not hold exactly.
  std::string_view text;             ///< It lasts while the table has the key.
  int place = 0;                     ///< Where its finder has put it.

  /// Throws InputError for one that has no order.
  static Key at(lua_State* lua, int index);
  /// Such as ".name" or "[3]".
  std::string as_index() const;
  bool is_in_list(lua_Integer length) const {
    return kind == Kind::number && whole && *whole >= 1 && *whole <= length;
  }
  bool operator<(const Key& other) const {
    return std::tie(kind, number, whole, text) < std::tie(other.kind, other.number, other.whole, other.text);
  }
};

/// Pushes a list of the table's keys, and returns them sorted, each with its place in that list.
std::vector<Key> push_sorted_keys(lua_State* lua, int table);
/// Unlike Lua's length, this does not depend on how the table was built.
lua_Integer sequence_length(lua_State* lua, int table);

/// Reads the value on the top of the stack, and leaves it there. Throws InputError.
Value value_of_top(lua_State* lua);

}  // namespace sandpit::script::detail
