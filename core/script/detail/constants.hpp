#pragma once

#include "sandpit/core/script/detail/vm.hpp"

/// The tables and functions that scripts have made while they loaded. Each gets a name from the variables
/// that lead to it, such as "STATES.dig". A memory holds that name, so it means the same in another machine,
/// and after an edit.
namespace sandpit::script::detail {

/// Takes the globals, and then a list of further roots, from the top of the stack. Makes all the tables that
/// those reach read-only, and pushes a list of the scripts' functions among what they reach.
void freeze_constants(lua_State* lua);

/// Of the table or function at that index. Empty if it is no constant.
std::string_view constant_name(lua_State* lua, int index);
/// Pushes nil, and returns false, if there is none.
bool push_constant(lua_State* lua, std::string_view name);

}  // namespace sandpit::script::detail
