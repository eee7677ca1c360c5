#pragma once

#include <lua.hpp>

#include "sandpit/core/base/script_error.hpp"
#include "sandpit/core/script/call.hpp"
#include "sandpit/core/script/detail/budget.hpp"
#include "sandpit/core/script/detail/heap.hpp"
#include "sandpit/core/script/detail/meter.hpp"

namespace sandpit::script::detail {

struct Place {
  int script = 0;
  int line = 1;

  auto operator<=>(const Place&) const = default;
};

/// One that a script has handed over to be called later.
struct Function {
  int reference;  ///< In Lua's registry, as are all references.
  Place place;
  int last_line = 0;
};

/// A memory that is a Lua table for the rest of this turn.
struct OpenMemory {
  int agent;
  int user;  ///< The first function that asked for it.
};

/// Whether a memory's table from an earlier turn can serve again. That is only for speed, so it must behave
/// as a new one.
struct MemoryTable {
  bool is_open = false;
  bool is_reusable = false;
  std::string bytes;  ///< That it was packed into.
};

/// What the code that Lua calls back needs.
struct Vm {
  Heap heap;
  Budget budget;
  Host* host = nullptr;
  std::span<const Member> members;
  Names scripts;  ///< Their names.
  Names sources;  ///< Their texts.
  std::vector<Function> functions;
  std::array<int, owner_names.size()> objects{};
  std::array<const Member*, owner_names.size()> wildcards{};  ///< The member called "*" of each, or null.
  bool is_loading = true;
  int running = 0;  ///< The function.
  int agent = the_world;
  Place blamed;  ///< If there is an error now.

  // What makes an instruction dear. See meter.hpp.
  std::vector<std::vector<LineCost>> line_costs;  ///< By script.
  bool has_zero_bytes = false;
  int longest_inheritance = 0;  ///< The most tables that one look-up has been seen to pass through.

  /// Whether a function has the line `self.__index = self`, which would write to a constant class.
  bool sets_index_late = false;
  std::uint64_t packings = 0;  ///< Of memories, so far.

  int live_metatables = LUA_NOREF;  ///< A weak set.
  int constant_names = LUA_NOREF;   ///< By constant.
  int constants_by_name = LUA_NOREF;
  int vector_metatable = LUA_NOREF;
  int world_fields = LUA_NOREF;
  std::vector<const Member*> noted_fields;  ///< The steady ones that are in that table.
  int memories = LUA_NOREF;                 ///< A table, by agent.
  std::vector<OpenMemory> open;
  bool has_replaced_memory = false;        ///< In this turn.
  std::vector<MemoryTable> memory_tables;  ///< By their places in `memories`.

  static Vm& of(lua_State* lua) { return **static_cast<Vm**>(lua_getextraspace(lua)); }
  /// Which script that chunk is; nothing for the sandbox's own.
  std::optional<int> script_of(const lua_Debug& function) const;
  /// Returns the number by which it is called.
  int keep_function(lua_State* lua, int index);
};

/// An agent is a light userdata, so two handles of one are equal, and none needs collecting.
inline void push_agent(lua_State* lua, int id) {
  lua_pushlightuserdata(lua,
                        reinterpret_cast<void*>(std::intptr_t{id}));  // NOLINT(performance-no-int-to-ptr)
}
inline int agent_at(lua_State* lua, int index) {
  return static_cast<int>(reinterpret_cast<std::intptr_t>(lua_touserdata(lua, index)));
}
inline std::string_view text_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* letters = lua_tolstring(lua, index, &size);
  return {letters, size};
}

inline void push_text(lua_State* lua, std::string_view text) {
  lua_pushlstring(lua, text.data(), text.size());
}

/// Makes a function that may throw InputError fit to be called by Lua. This Lua is built as C++, so its own
/// errors are exceptions, and run destructors.
template <int (*function)(lua_State*)>
int guarded(lua_State* lua) {
  try {
    return function(lua);
  } catch (const std::exception& error) {
    lua_pushstring(lua, error.what());
  }
  return lua_error(lua);
}

}  // namespace sandpit::script::detail
