#pragma once

#include "sandpit/core/script/detail/vm.hpp"

namespace sandpit::script::detail {

/// The texts of freeze.lua and library.lua. The build generates their definitions.
extern const std::string_view freeze_lua;
extern const std::string_view library_lua;

/// Pushes the table of globals that scripts get, and then the function that freezes all that they have made.
void push_sandbox(lua_State* lua);
/// Makes the objects that own the Vm's members, and gives agents theirs.
void make_objects(lua_State* lua);

}  // namespace sandpit::script::detail
