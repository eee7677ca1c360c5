#include <numeric>

#include "sandpit/core/script/detail/library.hpp"

namespace sandpit::script::detail {
namespace {

double list_length(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  return static_cast<double>(luaL_len(lua, 1));
}

double place_argument(lua_State* lua, int index, double usual) {
  return lua_isnoneornil(lua, index) ? usual : static_cast<double>(luaL_checkinteger(lua, index));
}

/// Pays for going through so many items, and then lets Lua's own function do that.
int go_through(lua_State* lua, double items) {
  // With a metatable, each item may be a call or a long look-up.
  constexpr int instructions_through_metatable = 8;
  Vm& vm = Vm::of(lua);
  const bool has_metatable = lua_getmetatable(lua, 1) != 0;
  if (has_metatable) lua_pop(lua, 1);
  vm.budget.charge_at_most_all(items *
                               (has_metatable ? instructions_through_metatable + vm.longest_inheritance : 1));
  return call_original(lua);
}

/// A place that is out of range is left to Lua's own error.
double items_after_place(lua_State* lua) {
  const double length = list_length(lua);
  const double place = place_argument(lua, 2, length);
  return place >= 1 ? length - place : 0;
}

int insert_item(lua_State* lua) { return go_through(lua, lua_gettop(lua) == 3 ? items_after_place(lua) : 0); }
int remove_item(lua_State* lua) { return go_through(lua, items_after_place(lua)); }
int move_items(lua_State* lua) {
  return go_through(lua, 2 * (place_argument(lua, 3, 0) - place_argument(lua, 2, 0)));
}

int unpack_items(lua_State* lua) {
  return go_through(lua, place_argument(lua, 3, list_length(lua)) - place_argument(lua, 2, 1));
}

int join_items(lua_State* lua) {
  constexpr int instructions_an_item = 30;  // It may be a number, which has to be written out.
  return go_through(
      lua, instructions_an_item * (place_argument(lua, 4, list_length(lua)) - place_argument(lua, 3, 1)));
}

/// A merge sort, which keeps equals in their order. Lua's own picks its pivots by the clock, and the standard
/// library's would call the script's function in another order on each platform.
class ListSorter {
 public:
  ListSorter(lua_State* lua, int count) : lua_(lua), order_(count) {
    lua_createtable(lua, count, 0);
    for (int i = 1; i <= count; ++i) {
      lua_geti(lua, list, i);
      lua_rawseti(lua, copy, i);
    }
    std::iota(order_.begin(), order_.end(), 1);
  }

  void sort() {
    sort(order_);
    for (int i = 0; i < std::ssize(order_); ++i) {
      lua_rawgeti(lua_, copy, order_[i]);
      lua_seti(lua_, list, i + 1);
    }
  }

 private:
  /// Places on the stack.
  enum : std::uint8_t { list = 1, comparison, copy };

  bool comes_first(int a, int b) const {
    constexpr int instructions_a_comparison = 6;
    const Vm& vm = Vm::of(lua_);
    const bool has_function = !lua_isnil(lua_, comparison);
    if (has_function) lua_pushvalue(lua_, comparison);
    lua_rawgeti(lua_, copy, a);
    const bool compares_texts = lua_rawgeti(lua_, copy, b) == LUA_TSTRING && !has_function;
    const auto letters = compares_texts ? static_cast<std::int64_t>(lua_rawlen(lua_, -1)) : 0;
    Vm::of(lua_).budget.charge(instructions_a_comparison + (vm.has_zero_bytes ? letters : letters / 32));
    if (has_function) lua_call(lua_, 2, 1);
    const int answer = has_function ? lua_toboolean(lua_, -1) : lua_compare(lua_, -2, -1, LUA_OPLT);
    lua_settop(lua_, copy);
    return answer != 0;
  }

  void sort(std::span<int> part) {
    if (part.size() < 2) return;
    const std::size_t middle = part.size() / 2;
    sort(part.first(middle));
    sort(part.subspan(middle));
    // A list that is sorted again and again, as an open list is, is mostly in order.
    if (!comes_first(part[middle], part[middle - 1])) return;
    left_.assign(part.begin(), part.begin() + static_cast<std::ptrdiff_t>(middle));
    std::size_t right = middle;
    std::size_t next = 0;
    for (const int item : left_) {
      while (right < part.size() && comes_first(part[right], item)) part[next++] = part[right++];
      part[next++] = item;
    }
  }

  lua_State* lua_;
  std::vector<int> order_;
  std::vector<int> left_;
};

int sort_items(lua_State* lua) {
  constexpr int instructions_an_item = 5;
  const double count = std::max(list_length(lua), 0.0);
  if (!lua_isnoneornil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_settop(lua, 2);
  Vm::of(lua).budget.charge_at_most_all(instructions_an_item * count);
  ListSorter(lua, static_cast<int>(count)).sort();
  return 0;
}

}  // namespace

void push_table_library(lua_State* lua) {
  static constexpr auto functions = std::to_array<LibraryFunction>({{"concat", join_items, 10},
                                                                    {"insert", insert_item},
                                                                    {"move", move_items},
                                                                    {"pack"},
                                                                    {"remove", remove_item},
                                                                    {"sort", sort_items, 20},
                                                                    {"unpack", unpack_items}});
  lua_newtable(lua);
  add_functions(lua, LUA_TABLIBNAME, functions);
}

}  // namespace sandpit::script::detail
