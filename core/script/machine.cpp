#include "sandpit/core/script/machine.hpp"

#include "sandpit/core/script/detail/encoding.hpp"
#include "sandpit/core/script/detail/locals.hpp"
#include "sandpit/core/script/detail/sandbox.hpp"
#include "sandpit/core/script/detail/source.hpp"
#include "sandpit/core/script/detail/tables.hpp"

namespace sandpit::script {
namespace {

using detail::Budget;
using detail::Place;

/// Splits "name:12: cause", as Lua words an error, where `name` is Lua's short name for the chunk.
std::optional<int> take_line(std::string& message, std::string_view chunk) {
  if (!message.starts_with(cat(chunk, ":"))) return std::nullopt;
  const std::size_t end = message.find(": ", chunk.size() + 1);
  const auto line = parse_integer(std::string_view(message).substr(chunk.size() + 1, end - chunk.size() - 1));
  if (!line || end == std::string::npos || *line < 0 || *line > std::numeric_limits<int>::max())
    return std::nullopt;
  message.erase(0, end + 2);
  return static_cast<int>(*line);
}

int charge_for_instructions(lua_State* lua) {
  detail::Vm::of(lua).budget.charge_instructions();
  return 0;
}

void count_instructions(lua_State* lua, lua_Debug* /*event*/) {
  detail::guarded<charge_for_instructions>(lua);
}

}  // namespace

struct Machine::Parts : detail::Vm {
  std::unique_ptr<lua_State, void (*)(lua_State*)> state{lua_newstate(Budget::allocate, &budget), lua_close};
  lua_State* const lua = state.get();
  detail::LastingLocals locals;
  int globals = LUA_NOREF;
  Place blamed;                    ///< If there is an error now.
  std::vector<Fault::Call> calls;  ///< That were running at the latest error, until it has been told.
  std::string bytes;

  /// Lua calls it at an error, while the stack still shows where that was.
  static int locate_error(lua_State* lua) {
    auto& own = static_cast<Parts&>(Vm::of(lua));
    std::string message = lua_isstring(lua, 1) != 0
                              ? std::string(detail::text_at(lua, 1))
                              : cat("an error with a ", luaL_typename(lua, 1), " value");
    take_line(message, "sandbox");
    constexpr int most_levels = 50;
    own.calls.clear();
    lua_Debug frame;
    for (int level = 0; level < most_levels && lua_getstack(lua, level, &frame) != 0; ++level) {
      lua_getinfo(lua, "Sln", &frame);
      const std::optional<int> script = own.script_of(frame);
      if (!script) continue;
      const bool is_innermost = own.calls.empty();
      if (is_innermost)
        own.blamed = {*script, take_line(message, frame.short_src).value_or(frame.currentline)};
      own.calls.push_back({own.scripts[*script], is_innermost ? own.blamed.line : frame.currentline,
                           with_broken_utf8_replaced(frame.name != nullptr ? frame.name : "")});
    }
    lua_pushlstring(lua, message.data(), message.size());
    return 1;
  }

  [[noreturn]] void fail(std::string_view cause) {
    constexpr std::size_t longest_cause = 1000;
    throw ScriptError({.script = scripts.empty() ? "" : scripts[blamed.script],
                       .line = blamed.line,
                       .cause = with_broken_utf8_replaced(cause.substr(0, longest_cause)),
                       .agent = agent,
                       .agent_name = agent == the_world ? "" : host->name_of(agent),
                       .calls = std::exchange(calls, {})});
  }

  /// Whatever may allocate or raise an error runs through here. Returns the error, if there is one.
  template <class Action>
  std::optional<std::string> attempt(const Action& action) {
    lua_pushcfunction(lua, detail::guarded<run_action<Action>>);
    lua_pushlightuserdata(lua, const_cast<Action*>(&action));
    const int status = lua_pcall(lua, 1, 0, error_handler);
    if (status == LUA_OK) return std::nullopt;
    std::string cause =
        status == LUA_ERRMEM ? Budget::memory_message() : std::string(detail::text_at(lua, -1));
    lua_pop(lua, 1);
    return cause;
  }

  template <class Action>
  void protect(const Action& action) {
    if (const auto cause = attempt(action)) fail(*cause);
  }

  void begin_counting() {
    budget.begin_call();
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, Budget::instructions_a_look);  // Which counts anew.
  }

  void run_script(int script, std::string_view text) {
    blamed = {script, 1};
    if (text.size() > longest_script) fail(cat("a script has at most ", longest_script >> 20, " MiB"));
    const std::string source = detail::with_portable_powers(detail::with_plain_line_ends(text));
    begin_counting();
    protect([&] {
      // Only as text: bytecode is not checked, and could do anything.
      const int status =
          luaL_loadbufferx(lua, source.data(), source.size(), ("@" + scripts[script]).c_str(), "t");
      if (status == LUA_ERRSYNTAX) blame_syntax();
      if (status != LUA_OK) lua_error(lua);
      lua_rawgeti(lua, LUA_REGISTRYINDEX, globals);
      lua_setupvalue(lua, -2, 1);
      lua_call(lua, 0, 0);
    });
  }

  void freeze(int freezer, const Value& sources) {
    lua_sethook(lua, nullptr, 0, 0);
    protect([&] {
      lua_rawgeti(lua, LUA_REGISTRYINDEX, freezer);
      lua_newtable(lua);
      for (int i = 0; i < std::ssize(functions); ++i) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, functions[i].reference);
        lua_rawseti(lua, -2, i + 1);
      }
      lua_call(lua, 1, 1);
      locals.watch(lua, sources);
    });
  }

  void write_back(const detail::OpenMemory& memory) {
    const Data* before = host->memory_of(memory.agent);
    if (before == nullptr) return;  // The agent has gone.
    agent = memory.agent;
    blamed = functions[memory.user].place;
    lua_rawgeti(lua, -1, memory.agent);
    bytes.clear();
    const bool is_worlds = memory.agent == the_world;
    try {
      detail::encode_top(lua, is_worlds ? most_world_bytes : most_agent_bytes, bytes);
    } catch (const InputError& error) {
      throw InputError(cat(is_worlds ? "world" : "agent", ".memory: ", error.what()));
    }
    lua_pop(lua, 1);
    constexpr std::size_t empty_table = sizeof(detail::Tag) + 2 * sizeof(detail::Count);
    if (bytes.size() == empty_table) bytes.clear();
    if (bytes == before->bytes()) return;
    if (!host->may_change()) throw InputError("a metric or a layer only looks, so it cannot change a memory");
    host->keep_memory(memory.agent, bytes);
  }

  static constexpr int error_handler = 1;  ///< Its place on the stack.

 private:
  template <class Action>
  static int run_action(lua_State* lua) {
    const auto& action = *static_cast<const Action*>(lua_touserdata(lua, 1));
    lua_pop(lua, 1);
    action();
    return 0;
  }

  void blame_syntax() {
    std::string message(detail::text_at(lua, -1));
    // Lua may have shortened the name, so look for the first ":12: ".
    for (std::size_t colon = message.find(':'); colon != std::string::npos;
         colon = message.find(':', colon + 1)) {
      if (const auto line = take_line(message, message.substr(0, colon))) {
        blamed.line = *line;
        break;
      }
    }
    throw InputError(message);
  }
};

Machine::Machine(const Value& sources, std::span<const Member> members, Host& host)
    : parts_(std::make_unique<Parts>()) {
  Parts& own = *parts_;
  lua_State* lua = own.lua;
  *static_cast<detail::Vm**>(lua_getextraspace(lua)) = &own;
  own.host = &host;
  own.members = members;
  for (const auto& source : sources.as_object()) own.scripts.push_back(source.first);
  lua_pushcfunction(lua, Parts::locate_error);
  int freezer = LUA_NOREF;
  own.protect([&] {
    detail::make_objects(lua);
    detail::push_sandbox(lua);
    freezer = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, own.objects[of_sandpit]);
    lua_setfield(lua, -2, owner_names[of_sandpit]);
    own.globals = luaL_ref(lua, LUA_REGISTRYINDEX);
  });
  for (int i = 0; i < std::ssize(own.scripts); ++i)
    own.run_script(i, sources.as_object()[i].second.as_text());
  own.freeze(freezer, sources);
  own.is_loading = false;
  own.budget.note_loaded();
  // Each collection goes through all that was loaded, which is most of a small heap. In percent of what is
  // live.
  constexpr int heap_between_collections = 600;
  lua_gc(lua, LUA_GCINC, heap_between_collections, 0, 0);
}

Machine::~Machine() = default;

std::optional<int> Machine::global_function(const char* name) {
  Parts& own = *parts_;
  std::optional<int> found;
  own.protect([&] {
    lua_rawgeti(own.lua, LUA_REGISTRYINDEX, own.globals);
    detail::open_table(own.lua);
    lua_pushstring(own.lua, name);
    if (lua_rawget(own.lua, -2) == LUA_TFUNCTION) found = own.keep_function(own.lua, -1);
  });
  return found;
}

const std::string& Machine::script_of(int function) const {
  return parts_->scripts[parts_->functions.at(function).place.script];
}

void Machine::begin_turn(Host& host) {
  Parts& own = *parts_;
  own.host = &host;
  own.agent = the_world;
  own.budget.begin_turn();
  own.budget.begin_call();
  luaL_unref(own.lua, LUA_REGISTRYINDEX, std::exchange(own.params, LUA_NOREF));
  if (own.open.empty() && own.memories != LUA_NOREF) return;
  luaL_unref(own.lua, LUA_REGISTRYINDEX, std::exchange(own.memories, LUA_NOREF));
  own.protect([&own] {
    lua_createtable(own.lua, 0, static_cast<int>(own.open.size()));
    own.memories = luaL_ref(own.lua, LUA_REGISTRYINDEX);
  });
  own.open.clear();
}

void Machine::call(int function, int agent, const Exchange& give_arguments, const Exchange& take_results) {
  Parts& own = *parts_;
  lua_State* lua = own.lua;
  const detail::Function& called = own.functions[function];
  own.running = function;
  own.agent = agent;
  own.blamed = called.place;
  own.begin_counting();
  const std::optional<std::string> cause = own.attempt([&] {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, called.reference);
    Call arguments(lua, 0);
    if (give_arguments) give_arguments(arguments);
    lua_call(lua, arguments.given(), 1);
    Call results(lua, 1);
    if (take_results) take_results(results);
  });
  const auto change = own.locals.restore(lua, called);
  if (cause) own.fail(*cause);
  if (!change) return;
  own.blamed = change->place;
  own.fail(cat("cannot write '", change->name,
               "': file-level locals are read-only once a script has loaded. Keep what must last in "
               "agent.memory or world.memory."));
}

void Machine::end_turn() {
  Parts& own = *parts_;
  if (own.open.empty()) return;
  own.protect([&own] {
    lua_rawgeti(own.lua, LUA_REGISTRYINDEX, own.memories);
    for (const detail::OpenMemory& memory : own.open) own.write_back(memory);
  });
}

}  // namespace sandpit::script
