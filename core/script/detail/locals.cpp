#include "sandpit/core/script/detail/locals.hpp"

#include <bit>

#include "sandpit/core/script/detail/source.hpp"

namespace sandpit::script::detail {
namespace {

/// Lua takes 1 for 1.0 and 0.0 for -0.0, which would leave room to hide a bit.
bool are_top_two_the_same(lua_State* lua) {
  const auto is_real = [lua](int index) {
    return lua_type(lua, index) == LUA_TNUMBER && lua_isinteger(lua, index) == 0;
  };
  if (is_real(-1) != is_real(-2)) return false;
  if (!is_real(-1)) return lua_rawequal(lua, -1, -2) != 0;
  return std::bit_cast<std::uint64_t>(lua_tonumber(lua, -1)) ==
         std::bit_cast<std::uint64_t>(lua_tonumber(lua, -2));
}

}  // namespace

void LastingLocals::watch(lua_State* lua, const Names& sources) {
  std::vector<decltype(assignments_in(""))> assignments;
  for (const std::string& source : sources) assignments.push_back(assignments_in(source));
  std::map<void*, std::size_t> known;
  for (int i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; ++i) {
    lua_Debug about;
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">Su", &about);
    const int script = Vm::of(lua).script_of(about).value_or(0);
    for (int upvalue = 1; upvalue <= about.nups; ++upvalue) {
      const std::string name = lua_getupvalue(lua, -1, upvalue);
      lua_pop(lua, 1);
      for (const int line : assignments[script][name]) {
        const bool is_whole_script = about.linedefined == 0;
        if (!is_whole_script && (line < about.linedefined || line > about.lastlinedefined)) continue;
        const auto [place, is_new] = known.try_emplace(lua_upvalueid(lua, -1, upvalue), locals_.size());
        if (is_new) {
          lua_pushvalue(lua, -1);
          const int function = luaL_ref(lua, LUA_REGISTRYINDEX);
          lua_getupvalue(lua, -1, upvalue);
          locals_.push_back({name, function, upvalue, luaL_ref(lua, LUA_REGISTRYINDEX)});
        }
        locals_[place->second].writers.push_back({script, line});
      }
    }
    lua_pop(lua, 1);
  }
  lua_pop(lua, 2);
  // They were found in the order of a hash table, and the error must be the same on every run.
  for (Local& local : locals_) std::ranges::sort(local.writers);
  std::ranges::sort(locals_, {},
                    [](const Local& local) { return std::tie(local.writers.front(), local.name); });
}

std::optional<LastingLocals::Change> LastingLocals::restore(lua_State* lua, const Function& called) const {
  std::optional<Change> first;
  for (const Local& local : locals_) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, local.function);
    lua_getupvalue(lua, -1, local.upvalue);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, local.value);
    if (are_top_two_the_same(lua)) {
      lua_pop(lua, 3);
      continue;
    }
    lua_setupvalue(lua, -3, local.upvalue);
    lua_pop(lua, 2);
    const auto inside = std::ranges::find_if(local.writers, [&called](Place writer) {
      return writer >= called.place && writer <= Place{called.place.script, called.last_line};
    });
    if (!first) first = {local.name, inside != local.writers.end() ? *inside : local.writers.front()};
  }
  return first;
}

}  // namespace sandpit::script::detail
