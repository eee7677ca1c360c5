#pragma once

#include "sandpit/core/script/detail/vm.hpp"

namespace sandpit::script::detail {

/// The texts of library.lua and vector.lua. The build generates their definitions.
extern const std::string_view library_lua;
extern const std::string_view vector_lua;

/// Pushes the table of globals that scripts get.
void push_globals(lua_State* lua);
/// Makes the objects that own the Vm's members, and gives agents theirs.
void make_objects(lua_State* lua);
/// At the start of a turn. It allocates nothing.
void forget_steady_fields(lua_State* lua);

}  // namespace sandpit::script::detail
