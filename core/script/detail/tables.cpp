#include "sandpit/core/script/detail/tables.hpp"

#include "sandpit/core/script/detail/constants.hpp"
#include "sandpit/core/script/detail/metatables.hpp"

namespace sandpit::script::detail {
namespace {

Value read_value(lua_State* lua, int depth);

Value read_table(lua_State* lua, int depth) {
  constexpr int deepest = 32;
  if (depth > deepest)
    throw InputError(cat("a table holds itself, or tables lie more than ", deepest, " deep"));
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  push_content(lua, -1);
  const int table = lua_gettop(lua);
  const lua_Integer listed = sequence_length(lua, table);
  std::vector<Key> keys = push_sorted_keys(lua, table);
  lua_pop(lua, 1);
  std::erase_if(keys, [listed](const Key& key) { return key.is_in_list(listed); });
  Value::Array items;
  Value::Object members;
  for (lua_Integer i = 1; i <= listed; ++i) {
    lua_rawgeti(lua, table, i);
    items.push_back(read_value(lua, depth + 1));
    lua_pop(lua, 1);
  }
  for (const Key& key : keys) {
    if (key.kind != Key::Kind::text || listed > 0)
      throw InputError("expected a list with no gaps, or a table whose keys are all names");
    push_text(lua, key.text);
    lua_rawget(lua, table);
    members.emplace_back(key.text,
                         at_place(std::string(key.text), [&] { return read_value(lua, depth + 1); }));
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
  const bool is_point = members.size() == 2 && members[0].first == "x" && members[1].first == "y";
  if (is_point) return Value::Array{members[0].second, members[1].second};
  return members.empty() ? Value(std::move(items)) : Value(std::move(members));
}

Value read_value(lua_State* lua, int depth) {
  constexpr int instructions_a_value = 50;
  Vm& vm = Vm::of(lua);
  vm.budget.charge(instructions_a_value);
  switch (lua_type(lua, -1)) {
    case LUA_TNIL: return {};
    case LUA_TBOOLEAN: return lua_toboolean(lua, -1) != 0;
    case LUA_TSTRING:
      vm.budget.charge(static_cast<std::int64_t>(lua_rawlen(lua, -1)));
      return with_broken_utf8_replaced(text_at(lua, -1));
    case LUA_TLIGHTUSERDATA: return Value::Object{{"agent", agent_at(lua, -1)}};
    case LUA_TTABLE: return read_table(lua, depth);
    case LUA_TNUMBER:
      if (lua_isinteger(lua, -1) != 0) return lua_tointeger(lua, -1);
      if (!std::isfinite(lua_tonumber(lua, -1))) throw InputError("expected a finite number");
      return lua_tonumber(lua, -1);
    case LUA_TFUNCTION:
      if (vm.is_loading) return Value::Object{{"function", vm.keep_function(lua, -1)}};
      [[fallthrough]];
    default: throw InputError(cat("a ", luaL_typename(lua, -1), " cannot be used here"));
  }
}

}  // namespace

Key Key::at(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
      if (lua_isinteger(lua, index) == 0) return {Kind::number, lua_tonumber(lua, index)};
      return {Kind::number, lua_tonumber(lua, index), lua_tointeger(lua, index)};
    case LUA_TSTRING: return {.kind = Kind::text, .text = text_at(lua, index)};
    case LUA_TBOOLEAN: return {.kind = Kind::boolean, .whole = lua_toboolean(lua, index)};
    case LUA_TLIGHTUSERDATA: return {.kind = Kind::agent, .whole = agent_at(lua, index)};
    case LUA_TTABLE:
      return {.kind = Kind::table,
              .whole = static_cast<lua_Integer>(Vm::of(lua).heap.note_of(lua, index).serial)};
    default: break;
  }
  const Key function{.kind = Kind::function, .text = constant_name(lua, index)};
  if (!function.text.empty()) return function;
  // While scripts load, functions have no names yet.
  lua_Debug about{};
  if (Vm::of(lua).is_loading && lua_isfunction(lua, index)) {
    lua_pushvalue(lua, index);
    lua_getinfo(lua, ">S", &about);
    return {.kind = Kind::function, .whole = about.linedefined, .text = {about.source, about.srclen}};
  }
  throw InputError(
      "a function that is made while the scene runs has no order as a key; use a number, a text or a table");
}

std::string Key::as_index() const {
  if (kind == Kind::text) return cat(".", text);
  if (kind == Kind::number) return whole ? cat("[", *whole, "]") : cat("[", number, "]");
  return kind == Kind::agent ? cat("[agent ", *whole, "]") : "[…]";
}

std::vector<Key> push_sorted_keys(lua_State* lua, int table) {
  table = lua_absindex(lua, table);
  std::vector<Key> keys;
  lua_newtable(lua);
  for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
    keys.push_back(Key::at(lua, -2));
    keys.back().place = static_cast<int>(keys.size());
    lua_copy(lua, -2, -1);
    lua_rawseti(lua, -3, keys.back().place);
  }
  if (!std::is_sorted(keys.begin(), keys.end())) std::sort(keys.begin(), keys.end());
  return keys;
}

lua_Integer sequence_length(lua_State* lua, int table) {
  lua_Integer count = 0;
  while (lua_rawgeti(lua, table, count + 1) != LUA_TNIL) {
    lua_pop(lua, 1);
    ++count;
  }
  lua_pop(lua, 1);
  return count;
}

Value value_of_top(lua_State* lua) { return read_value(lua, 1); }

}  // namespace sandpit::script::detail
