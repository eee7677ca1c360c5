#include "sandpit/core/math/precise.hpp"
#include "sandpit/core/script/detail/library.hpp"

namespace sandpit::script::detail {
namespace {

constexpr int instructions_a_function = 30;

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

int refuse_seed(lua_State* /*lua*/) {
  throw InputError("math.random follows the scene's seed, so it cannot be given another");
}

template <double (*function)(double)>
int real_function(lua_State* lua) {
  lua_pushnumber(lua, function(luaL_checknumber(lua, 1)));
  return 1;
}

template <double (*function)(double)>
int angle_function(lua_State* lua) {
  constexpr double large_angle = 1e6;  // Taking the whole turns off such a one is slow.
  if (std::abs(luaL_checknumber(lua, 1)) > large_angle)
    Vm::of(lua).budget.charge(10 * instructions_a_function);
  return real_function<function>(lua);
}

int arctangent(lua_State* lua) {
  const double y = luaL_checknumber(lua, 1);
  lua_pushnumber(lua, math::precise::atan2(y, luaL_optnumber(lua, 2, 1)));
  return 1;
}

int logarithm(lua_State* lua) {
  if (lua_isnoneornil(lua, 2)) return real_function<math::precise::log>(lua);
  const double base = luaL_checknumber(lua, 2);
  if (base == 2) return real_function<math::precise::log2>(lua);
  if (base == 10) return real_function<math::precise::log10>(lua);
  lua_pushnumber(lua, math::precise::log(luaL_checknumber(lua, 1)) / math::precise::log(base));
  return 1;
}

/// For `a ^ true ^ b`, which is two calls: the first notes b, and the second raises a to it.
int raise_to_power(lua_State* lua) {
  const bool is_first = lua_isboolean(lua, 1);
  if (lua_type(lua, is_first ? 2 : 1) == LUA_TSTRING)
    Vm::of(lua).budget.charge(std::ssize(text_at(lua, is_first ? 2 : 1)));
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
    const double exponent = lua_tonumber(lua, lua_upvalueindex(1));
    Vm::of(lua).budget.charge(exponent == 2 ? 10 : 2 * instructions_a_function);
    lua_pushnumber(lua, math::precise::pow(operand, exponent));
  }
  return 1;
}

}  // namespace

void install_powers(lua_State* lua) {
  lua_pushboolean(lua, 1);
  lua_newtable(lua);
  lua_pushnumber(lua, 1);
  lua_pushcclosure(lua, guarded<raise_to_power>, 1);
  lua_pushliteral(lua, "");
  lua_getmetatable(lua, -1);
  lua_pushvalue(lua, -3);
  lua_setfield(lua, -2, "__pow");  // Or a text on the left would be asked first.
  lua_pop(lua, 2);
  lua_setfield(lua, -2, "__pow");
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

void push_math_library(lua_State* lua) {
  namespace precise = math::precise;
  constexpr int dear = instructions_a_function;
  static constexpr auto functions =
      std::to_array<LibraryFunction>({{"abs"},
                                      {"acos", real_function<precise::acos>, 2 * dear},
                                      {"asin", real_function<precise::asin>, 2 * dear},
                                      {"atan", arctangent, 2 * dear},
                                      {"ceil"},
                                      {"cos", angle_function<precise::cos>, dear},
                                      {"deg"},
                                      {"exp", real_function<precise::exp>, dear},
                                      {"floor"},
                                      {"fmod", nullptr, 10},
                                      {"log", logarithm, 2 * dear},
                                      {"max"},
                                      {"min"},
                                      {"modf"},
                                      {"rad"},
                                      {"random", draw_random},
                                      {"randomseed", refuse_seed},
                                      {"sin", angle_function<precise::sin>, dear},
                                      {"sqrt"},
                                      {"tan", angle_function<precise::tan>, dear},
                                      {"tointeger"},
                                      {"type"},
                                      {"ult"}});
  lua_newtable(lua);
  add_functions(lua, LUA_MATHLIBNAME, functions);
  lua_getglobal(lua, LUA_MATHLIBNAME);
  for (const char* name : {"huge", "maxinteger", "mininteger", "pi"}) {
    lua_getfield(lua, -1, name);
    lua_setfield(lua, -3, name);
  }
  lua_pop(lua, 1);
}

}  // namespace sandpit::script::detail
