#include <bit>

#include "sandpit/core/script/detail/library.hpp"
#include "sandpit/core/script/detail/metatables.hpp"
#include "sandpit/core/script/detail/tables.hpp"

namespace sandpit::script::detail {
namespace {

/// Its upvalues are its LibraryFunction's cost and `reads_part_of_first`, what it runs, and Lua's own
/// function.
int run_metered(lua_State* lua) {
  constexpr int letters_an_instruction = 4;
  Budget& budget = Vm::of(lua).budget;
  const int arguments = lua_gettop(lua);
  std::int64_t cost = lua_tointeger(lua, lua_upvalueindex(1)) + arguments;
  for (int i = lua_toboolean(lua, lua_upvalueindex(2)) != 0 ? 2 : 1; i <= arguments; ++i) {
    if (lua_type(lua, i) == LUA_TSTRING)
      cost += static_cast<std::int64_t>(lua_rawlen(lua, i)) / letters_an_instruction;
  }
  budget.charge(cost);
  const int results = lua_tocfunction(lua, lua_upvalueindex(3))(lua);
  budget.charge(results);
  return results;
}

/// Replaces the first argument, which must be a table, by its content.
void open_first(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  push_content(lua, 1);
  lua_replace(lua, 1);
}

int read_raw(lua_State* lua) {
  if (lua_istable(lua, 1)) open_first(lua);
  return call_original(lua);
}

std::int64_t cost_of_comparing(const Key& key) { return std::ssize(key.text) / 32; }

/// Lua's would depend on addresses, so this looks through all the keys for the next in order.
int next_in_order(lua_State* lua) {
  constexpr int instructions_a_key = 4;
  open_first(lua);
  lua_settop(lua, 2);
  const std::optional<Key> last = lua_isnil(lua, 2) ? std::nullopt : std::optional(Key::at(lua, 2));
  std::optional<Key> least;
  lua_pushnil(lua);
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
    const Key key = Key::at(lua, -2);
    Vm::of(lua).budget.charge(instructions_a_key + cost_of_comparing(key));
    if ((last && !(*last < key)) || (least && *least < key)) continue;
    least = key;
    lua_copy(lua, -2, 3);
  }
  if (!least) return 1;
  lua_pushvalue(lua, 3);
  lua_rawget(lua, 1);
  return 2;
}

/// Its upvalues are the content, a list of the keys, and how many of those it has passed.
int step_through_pairs(lua_State* lua) {
  lua_Integer place = lua_tointeger(lua, lua_upvalueindex(3));
  while (lua_rawgeti(lua, lua_upvalueindex(2), place + 1) != LUA_TNIL) {
    lua_pushinteger(lua, ++place);
    lua_replace(lua, lua_upvalueindex(3));
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 2;
    lua_pop(lua, 2);
  }
  return 1;
}

int pairs_in_order(lua_State* lua) {
  constexpr int instructions_a_key = 12;
  luaL_checktype(lua, 1, LUA_TTABLE);
  if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) return call_original(lua);
  push_content(lua, 1);
  const std::vector<Key> keys = push_sorted_keys(lua, -1);
  const auto rounds_of_sorting = static_cast<int>(std::bit_width(keys.size()));
  lua_createtable(lua, static_cast<int>(keys.size()), 0);
  for (int i = 0; i < std::ssize(keys); ++i) {
    Vm::of(lua).budget.charge(instructions_a_key + rounds_of_sorting * (1 + cost_of_comparing(keys[i])));
    lua_rawgeti(lua, -2, keys[i].place);
    lua_rawseti(lua, -2, i + 1);
  }
  lua_remove(lua, -2);
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, step_through_pairs, 3);
  lua_pushvalue(lua, 1);
  lua_pushnil(lua);
  return 3;
}

/// As `pcall`, but that the end of the budget or of the memory goes on up.
int try_call(lua_State* lua) {
  constexpr int instructions_an_error = 2000;
  luaL_checkany(lua, 1);
  const int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
  if (status == LUA_ERRMEM) return lua_error(lua);
  Vm::of(lua).budget.charge(status == LUA_OK ? lua_gettop(lua) : instructions_an_error);
  luaL_checkstack(lua, 1, nullptr);
  lua_pushboolean(lua, static_cast<int>(status == LUA_OK));
  lua_insert(lua, 1);
  return lua_gettop(lua);
}

int to_text(lua_State* lua) {
  luaL_checkany(lua, 1);
  push_as_text(lua, 1);
  return 1;
}

int print_line(lua_State* lua) {
  constexpr std::size_t longest_line = 2000;  // The Log cuts it shorter still.
  Vm::of(lua).host->print(with_broken_utf8_replaced(text_at(lua, 1).substr(0, longest_line)));
  return 0;
}

}  // namespace

void push_as_text(lua_State* lua, int index) {
  index = lua_absindex(lua, index);
  const int type = lua_type(lua, index);
  if (type == LUA_TNUMBER && std::isnan(lua_tonumber(lua, index))) return push_text(lua, "nan");
  if (type == LUA_TLIGHTUSERDATA) return push_text(lua, cat("agent ", agent_at(lua, index)));
  if (type == LUA_TUSERDATA && luaL_getmetafield(lua, index, "__name") != LUA_TNIL) return;
  const bool has_own_text = luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL;
  if (has_own_text) lua_pop(lua, 1);
  if (!has_own_text && (type == LUA_TTABLE || type == LUA_TFUNCTION))
    return push_text(lua, lua_typename(lua, type));
  luaL_tolstring(lua, index, nullptr);
}

int call_original(lua_State* lua) { return lua_tocfunction(lua, lua_upvalueindex(4))(lua); }

void add_functions(lua_State* lua, const char* original, std::span<const LibraryFunction> functions) {
  lua_getglobal(lua, original);
  for (const LibraryFunction& function : functions) {
    lua_pushinteger(lua, function.cost);
    lua_pushboolean(lua, static_cast<int>(function.reads_part_of_first));
    lua_pushcfunction(lua, function.run != nullptr ? function.run : call_original);
    lua_getfield(lua, -4, function.name);
    lua_pushcclosure(lua, guarded<run_metered>, 4);
    lua_setfield(lua, -3, function.name);
  }
  lua_pop(lua, 1);
}

void push_base_library(lua_State* lua) {
  static constexpr auto functions = std::to_array<LibraryFunction>({{"getmetatable", get_metatable, 8},
                                                                    {"setmetatable", set_metatable, 30},
                                                                    {"next", next_in_order},
                                                                    {"pairs", pairs_in_order, 20},
                                                                    {"pcall", try_call, 8},
                                                                    {"print", print_line, 100},
                                                                    {"rawequal"},
                                                                    {"rawget", read_raw},
                                                                    {"rawlen", read_raw, 2, true},
                                                                    {"rawset", set_raw},
                                                                    {"select"},
                                                                    {"tonumber", nullptr, 15},
                                                                    {"tostring", to_text, 60, true},
                                                                    {"error", nullptr, 50}});
  lua_newtable(lua);
  add_functions(lua, LUA_GNAME, functions);
  for (const char* name : {"assert", "ipairs", "type", "_VERSION"}) {
    lua_getglobal(lua, name);
    lua_setfield(lua, -2, name);
  }
}

}  // namespace sandpit::script::detail
