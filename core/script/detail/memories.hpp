#pragma once

#include "sandpit/core/script/detail/vm.hpp"

/// The memories that are Lua tables for the length of a turn.
namespace sandpit::script::detail {

/// Forgets those of the last turn.
void close_memories(lua_State* lua);
/// That of an agent, or of `the_world`. These two throw InputError.
void push_memory(lua_State* lua, int agent);
/// The table on the top of the stack, which it pops, becomes that memory.
void replace_memory(lua_State* lua, int agent);

/// Hands each to the host. If it throws InputError, the Vm's `agent` and `blamed` say where that belongs.
void keep_memories(lua_State* lua);

}  // namespace sandpit::script::detail
