#include "sandpit/core/script/detail/sandbox.hpp"

#include "sandpit/core/script/detail/library.hpp"
#include "sandpit/core/script/detail/metatables.hpp"

namespace sandpit::script::detail {
namespace {

/// Calls it with the globals, which are on the top of the stack and stay there. It sees no others.
void run_chunk(lua_State* lua, std::string_view text) {
  if (luaL_loadbufferx(lua, text.data(), text.size(), "=sandbox", "t") != LUA_OK) lua_error(lua);
  lua_pushvalue(lua, -2);
  lua_setupvalue(lua, -2, 1);
  lua_call(lua, 0, 0);
}

}  // namespace

void push_globals(lua_State* lua) {
  struct Library {
    const char* name;
    lua_CFunction open_original;
    void (*push_own)(lua_State*);
  };
  constexpr std::array<Library, 5> libraries{{{LUA_GNAME, luaopen_base, push_base_library},
                                              {LUA_STRLIBNAME, luaopen_string, push_string_library},
                                              {LUA_TABLIBNAME, luaopen_table, push_table_library},
                                              {LUA_MATHLIBNAME, luaopen_math, push_math_library},
                                              {LUA_UTF8LIBNAME, luaopen_utf8, push_utf8_library}}};
  prepare_metatables(lua);
  const int globals = lua_gettop(lua) + 1;
  for (const Library& library : libraries) {
    // Lua's own go into its own globals, which scripts never see.
    luaL_requiref(lua, library.name, library.open_original, 1);
    lua_pop(lua, 1);
    library.push_own(lua);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, globals, library.name);
    lua_settop(lua, globals);
  }
  install_powers(lua);
  run_chunk(lua, library_lua);
  run_chunk(lua, vector_lua);
}

}  // namespace sandpit::script::detail
