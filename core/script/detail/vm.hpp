#pragma once

#include <lua.hpp>

#include "sandpit/core/base/script_error.hpp"
#include "sandpit/core/script/call.hpp"

namespace sandpit::script::detail {

/// What a script may spend. All of it is counted, and none of it timed, so a script fails alike on every run.
class Budget {
 public:
  static constexpr std::int64_t instructions_a_call = 20'000'000;
  static constexpr int instructions_a_look = 1000;
  static constexpr std::size_t most_bytes = std::size_t{128} << 20;
  static constexpr std::size_t longest_text = std::size_t{64} << 10;

  /// As Lua's `lua_Alloc`, with the Budget as its first argument.
  static void* allocate(void* budget, void* block, std::size_t old_size, std::size_t size);
  static std::string memory_message();

  void begin_turn() { longest_ = longest_loaded_; }
  void note_loaded() { longest_loaded_ = longest_; }
  void begin_call() {
    left_ = instructions_a_call;
    refusals_ = 0;
  }
  /// Throws InputError once it is spent, and each time after that.
  void charge(std::int64_t instructions);
  /// One instruction can compare or scan a whole text, so where there are long ones each counts for more.
  void charge_instructions() { charge(instructions_a_look * static_cast<std::int64_t>(1 + longest_ / 1024)); }

 private:
  std::int64_t left_ = instructions_a_call;
  std::size_t bytes_ = 0;
  std::size_t longest_ = 0;
  std::size_t longest_loaded_ = 0;
  int refusals_ = 0;
};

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

/// What the code that Lua calls back needs.
struct Vm {
  Budget budget;
  Host* host = nullptr;
  std::span<const Member> members;
  Names scripts;
  std::vector<Function> functions;
  std::array<int, owner_names.size()> objects{};
  std::array<const Member*, owner_names.size()> wildcards{};  ///< The member called "*" of each, or null.
  bool is_loading = true;
  int running = 0;  ///< The function.
  int agent = the_world;

  int freeze_one = LUA_NOREF;
  int params = LUA_NOREF;
  int memories = LUA_NOREF;  ///< A table, by agent.
  std::vector<OpenMemory> open;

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
