#pragma once

#include "sandpit/core/script/detail/vm.hpp"

/// The parts of Lua's library that scripts get. They leave out whatever reaches the computer or keeps state,
/// replace whatever differs between runs or platforms, and charge for the work that they do.
namespace sandpit::script::detail {

struct LibraryFunction {
  const char* name;
  /// Null for Lua's own of that name. It may throw InputError.
  lua_CFunction run = nullptr;
  /// In instructions. Each value that it takes or gives costs one more, and a long text by its length.
  int cost = 2;
  bool reads_part_of_first = false;  ///< Its first argument costs nothing, or it charges for that itself.
};

/// Adds them to the table on the top of the stack. `original` is the name of Lua's own library.
void add_functions(lua_State* lua, const char* original, std::span<const LibraryFunction> functions);
/// Calls Lua's own function with the arguments of the one that is running, and returns as that must.
int call_original(lua_State* lua);

/// Each pushes a table.
void push_base_library(lua_State* lua);
void push_string_library(lua_State* lua);
void push_utf8_library(lua_State* lua);
void push_table_library(lua_State* lua);
void push_math_library(lua_State* lua);
/// Gives `^` to the sandbox. See `with_portable_powers`.
void install_powers(lua_State* lua);

/// As `tostring` gives it, which shows no address.
void push_as_text(lua_State* lua, int index);

}  // namespace sandpit::script::detail
