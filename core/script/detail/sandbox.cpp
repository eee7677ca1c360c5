#include "sandpit/core/script/detail/sandbox.hpp"

#include "sandpit/core/math/elementary.hpp"
#include "sandpit/core/script/detail/tables.hpp"

// The few parts of the sandbox that Lua cannot write for itself.
namespace sandpit::script::detail {
namespace {

constexpr int instructions_a_key = 10;

int charge(lua_State* lua) {
  const double asked = luaL_checknumber(lua, 1);
  Vm::of(lua).budget.charge(asked < Budget::instructions_a_call
                                ? static_cast<std::int64_t>(std::max(asked, 0.0))
                                : Budget::instructions_a_call + 1);
  return 0;
}

int list_keys(lua_State* lua) {
  std::vector<Key> keys;
  add_sorted_keys(lua, 1, 0, keys);
  Vm::of(lua).budget.charge(instructions_a_key * std::ssize(keys));
  lua_createtable(lua, static_cast<int>(keys.size()), 0);
  for (int i = 0; i < std::ssize(keys); ++i) {
    keys[i].push(lua);
    lua_rawseti(lua, -2, i + 1);
  }
  return 1;
}

int key_after(lua_State* lua) {
  const std::optional<Key> last = lua_isnoneornil(lua, 2) ? std::nullopt : std::optional(Key::at(lua, 2));
  std::optional<Key> least;
  std::int64_t count = 0;
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
    const Key key = Key::at(lua, -2);
    if ((!last || *last < key) && (!least || key < *least)) least = key;
    ++count;
  }
  Vm::of(lua).budget.charge(count);
  least ? least->push(lua) : lua_pushnil(lua);
  return 1;
}

/// As `pcall`, but that a budget's error goes on up.
int try_call(lua_State* lua) {
  constexpr int instructions_an_error = 500;
  luaL_checkany(lua, 1);
  const int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
  if (status == LUA_ERRMEM) return lua_error(lua);
  if (status != LUA_OK) Vm::of(lua).budget.charge(instructions_an_error);
  luaL_checkstack(lua, 1, nullptr);
  lua_pushboolean(lua, static_cast<int>(status == LUA_OK));
  lua_insert(lua, 1);
  return lua_gettop(lua);
}

int draw_random(lua_State* lua) {
  Vm& vm = Vm::of(lua);
  Random* random = vm.is_loading ? nullptr : vm.host->random_of(vm.agent);
  if (random == nullptr)
    throw InputError(
        "math.random is for leaves and rules; looking at a scene, or loading a script, must not change it");
  if (lua_gettop(lua) == 0) {
    lua_pushnumber(lua, random->unit());
    return 1;
  }
  const lua_Integer low = lua_gettop(lua) > 1 ? luaL_checkinteger(lua, 1) : 1;
  const lua_Integer high = luaL_checkinteger(lua, std::min(lua_gettop(lua), 2));
  if (low > high) throw InputError("math.random: the interval is empty");
  const std::uint64_t count = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
  const std::uint64_t step = count == 0 ? random->next() : random->next() % count;
  const std::uint64_t drawn = static_cast<std::uint64_t>(low) + step;
  lua_pushinteger(lua, static_cast<lua_Integer>(drawn));
  return 1;
}

int print_line(lua_State* lua) {
  Vm::of(lua).host->print(with_broken_utf8_replaced(text_at(lua, 1)));
  return 0;
}

int agent_number(lua_State* lua) {
  lua_islightuserdata(lua, 1) ? lua_pushinteger(lua, agent_at(lua, 1)) : lua_pushnil(lua);
  return 1;
}

template <double (*function)(double)>
int real_function(lua_State* lua) {
  const double x = luaL_checknumber(lua, 1);
  lua_pushnumber(lua, std::isnan(x) ? x : function(x));
  return 1;
}
double sine(double angle) { return math::direction(angle).y; }
double cosine(double angle) { return math::direction(angle).x; }
double exponential(double x) { return x > 709 ? HUGE_VAL : math::exp(x); }

int arctangent(lua_State* lua) {
  lua_pushnumber(lua, math::angle_of({luaL_optnumber(lua, 2, 1), luaL_checknumber(lua, 1)}));
  return 1;
}

/// For `a ^ true ^ b`, which is two calls: the first notes b, and the second raises a to it.
int raise_to_power(lua_State* lua) {
  const bool is_first = lua_isboolean(lua, 1);
  int is_number = 0;
  const double operand = lua_tonumberx(lua, is_first ? 2 : 1, &is_number);
  if (is_number == 0)
    throw InputError(
        cat("attempt to perform arithmetic on a ", luaL_typename(lua, is_first ? 2 : 1), " value"));
  if (is_first) {
    lua_pushnumber(lua, operand);
    lua_replace(lua, lua_upvalueindex(1));
    lua_pushboolean(lua, 1);
  } else {
    lua_pushnumber(lua, math::pow(operand, lua_tonumber(lua, lua_upvalueindex(1))));
  }
  return 1;
}

void install_powers(lua_State* lua) {
  lua_pushboolean(lua, 1);
  lua_newtable(lua);
  lua_pushnumber(lua, 1);
  lua_pushcclosure(lua, guarded<raise_to_power>, 1);
  lua_setfield(lua, -2, "__pow");
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

void push_chunk(lua_State* lua, std::string_view text) {
  if (luaL_loadbufferx(lua, text.data(), text.size(), "=sandbox", "t") != LUA_OK) lua_error(lua);
}

}  // namespace

void push_sandbox(lua_State* lua) {
  // These are the sandbox's own globals. Scripts get only what library.lua hands on.
  constexpr std::array<luaL_Reg, 6> libraries{{{LUA_GNAME, luaopen_base},
                                               {LUA_STRLIBNAME, luaopen_string},
                                               {LUA_TABLIBNAME, luaopen_table},
                                               {LUA_MATHLIBNAME, luaopen_math},
                                               {LUA_UTF8LIBNAME, luaopen_utf8},
                                               {LUA_DBLIBNAME, luaopen_debug}}};
  constexpr std::array<luaL_Reg, 13> natives{{{"charge", guarded<charge>},
                                              {"list_keys", guarded<list_keys>},
                                              {"key_after", guarded<key_after>},
                                              {"try", guarded<try_call>},
                                              {"random", guarded<draw_random>},
                                              {"print_line", guarded<print_line>},
                                              {"agent_number", agent_number},
                                              {"sin", real_function<sine>},
                                              {"cos", real_function<cosine>},
                                              {"exp", real_function<exponential>},
                                              {"log", real_function<math::log>},
                                              {"atan", arctangent},
                                              {}}};
  for (const luaL_Reg& library : libraries) {
    luaL_requiref(lua, library.name, library.func, 1);
    lua_pop(lua, 1);
  }
  install_powers(lua);
  push_chunk(lua, library_lua);
  lua_newtable(lua);
  luaL_setfuncs(lua, natives.data(), 0);
  lua_pushinteger(lua, Budget::longest_text);
  lua_setfield(lua, -2, "longest_text");
  push_chunk(lua, freeze_lua);
  lua_call(lua, 0, 1);
  lua_getfield(lua, -1, "one");
  Vm::of(lua).freeze_one = luaL_ref(lua, LUA_REGISTRYINDEX);
  lua_call(lua, 2, 2);
}

}  // namespace sandpit::script::detail
