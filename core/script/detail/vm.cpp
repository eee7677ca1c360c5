#include "sandpit/core/script/detail/vm.hpp"

namespace sandpit::script::detail {

std::optional<int> Vm::script_of(const lua_Debug& function) const {
  // The chunks of scripts are named "@" and the script's name.
  const std::string_view source(function.source, function.srclen);
  const auto found = std::ranges::find(scripts, source.substr(1));
  if (!source.starts_with('@') || found == scripts.end()) return std::nullopt;
  return static_cast<int>(found - scripts.begin());
}

int Vm::keep_function(lua_State* lua, int index) {
  lua_Debug about;
  lua_pushvalue(lua, index);
  lua_getinfo(lua, ">S", &about);
  lua_pushvalue(lua, index);
  functions.push_back({luaL_ref(lua, LUA_REGISTRYINDEX),
                       {script_of(about).value_or(0), std::max(about.linedefined, 1)},
                       about.lastlinedefined});
  return static_cast<int>(functions.size()) - 1;
}

}  // namespace sandpit::script::detail
