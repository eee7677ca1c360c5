#pragma once

#include "sandpit/core/script/detail/vm.hpp"

/// Read-only tables, and metatables as scripts see them.
///
/// Lua cannot lock a table, so a constant one is emptied. Its real metatable, which no script sees, has what
/// it held.
namespace sandpit::script::detail {

/// Call it before any other here.
void prepare_metatables(lua_State* lua);

/// For the table at that index.
inline bool is_constant(lua_State* lua, int table) {
  return Vm::of(lua).heap.note_of(lua, table).kind == TableNote::Kind::constant;
}
void make_constant(lua_State* lua, int table);
/// Pushes the table itself, or for a constant the one that has its content.
void push_content(lua_State* lua, int table);

/// Pushes the metatable that the script gave the table, if it has one, and says whether it has.
bool push_given_metatable(lua_State* lua, int table);
/// Gives it the metatable on the top of the stack, and pops that. Throws InputError for one that scripts
/// cannot have.
void give_metatable(lua_State* lua, int table);

/// The functions `setmetatable`, `getmetatable` and `rawset`.
int set_metatable(lua_State* lua);
int get_metatable(lua_State* lua);
int set_raw(lua_State* lua);

/// Lua's own collector is stopped, and this runs it. No table is weak meanwhile, or a script could tell when
/// it ran.
void collect_garbage(lua_State* lua);

}  // namespace sandpit::script::detail
