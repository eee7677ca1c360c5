#include "sandpit/core/script/machine.hpp"

#include "sandpit/core/base/interruption.hpp"
#include "sandpit/core/script/detail/constants.hpp"
#include "sandpit/core/script/detail/locals.hpp"
#include "sandpit/core/script/detail/memories.hpp"
#include "sandpit/core/script/detail/metatables.hpp"
#include "sandpit/core/script/detail/sandbox.hpp"
#include "sandpit/core/script/detail/source.hpp"

namespace sandpit::script {
namespace {

using detail::Heap;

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

/// What makes instructions dear, as it was when the scripts had loaded. Each turn starts from that.
struct LoadedCosts {
  std::size_t longest_text = 0;
  bool has_zero_bytes = false;
  int longest_inheritance = 0;
};

}  // namespace

struct Machine::Parts : detail::Vm {
  std::unique_ptr<lua_State, void (*)(lua_State*)> state{lua_newstate(Heap::allocate, &heap), lua_close};
  lua_State* const lua = state.get();
  detail::LastingLocals locals;
  int globals = LUA_NOREF;
  std::vector<Fault::Call> calls;  ///< That were running at the latest error, until it has been told.
  LoadedCosts loaded_costs;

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
    if (budget.was_interrupted()) throw Interrupted();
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
    std::string cause = status == LUA_ERRMEM ? Heap::limit_message() : std::string(detail::text_at(lua, -1));
    lua_pop(lua, 1);
    return cause;
  }

  template <class Action>
  void protect(const Action& action) {
    if (const auto cause = attempt(action)) fail(*cause);
  }

  void begin_counting(const Allowance& allowance) {
    budget.begin_call(allowance);
    heap.begin_call();
    heap.work = {};
    detail::start_metering(lua);
  }

  /// All the scripts' loading has one allowance.
  void run_script(const std::string& name, std::string_view text, Allowance& allowance) {
    const auto script = static_cast<int>(scripts.size());
    scripts.push_back(name);
    blamed = {script, 1};
    if (text.size() > longest_script) fail(cat("a script has at most ", longest_script >> 20, " MiB"));
    sources.push_back(detail::with_plain_line_ends(text));
    if (text.starts_with("#!")) sources.back().insert(0, "--");  // As Lua's own program passes over it.
    line_costs.push_back(detail::line_costs_of(sources.back()));
    has_zero_bytes = has_zero_bytes || detail::may_have_zero_bytes(text);
    const std::string source = detail::with_portable_powers(sources.back());
    begin_counting(allowance);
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
    allowance.left -= budget.spent();
  }

  /// `vector_class` is a reference, since a script may have taken that global's name.
  void freeze(int vector_class) {
    protect([&] {
      lua_rawgeti(lua, LUA_REGISTRYINDEX, globals);
      push_roots(vector_class);
      detail::freeze_constants(lua);
      sets_index_late = does_any_function_set_its_index();
      locals.watch(lua, sources);
      lua_newtable(lua);
      lua_rawgeti(lua, LUA_REGISTRYINDEX, vector_class);
      detail::give_metatable(lua, -2);
      lua_getmetatable(lua, -1);
      vector_metatable = luaL_ref(lua, LUA_REGISTRYINDEX);
    });
    is_loading = false;
    loaded_costs = {heap.longest, has_zero_bytes, longest_inheritance};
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

  /// A list of what scripts can still reach, besides their globals.
  void push_roots(int vector_class) {
    lua_newtable(lua);
    const int list = lua_gettop(lua);
    int count = 0;
    for (const detail::Function& function : functions) {
      lua_rawgeti(lua, LUA_REGISTRYINDEX, function.reference);
      lua_rawseti(lua, list, ++count);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, vector_class);
    lua_rawseti(lua, list, ++count);
    lua_pushliteral(lua, "");
    luaL_getmetafield(lua, -1, "__index");
    lua_rawseti(lua, list, ++count);
    lua_settop(lua, list);
  }

  /// Of the list of functions on the top of the stack.
  bool does_any_function_set_its_index() {
    std::vector<std::vector<std::pair<int, int>>> line_ranges(scripts.size());
    for (int i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; ++i) {
      lua_Debug about;
      lua_getinfo(lua, ">S", &about);
      line_ranges[script_of(about).value_or(0)].emplace_back(about.linedefined, about.lastlinedefined);
    }
    lua_pop(lua, 1);
    for (std::size_t script = 0; script < scripts.size(); ++script) {
      if (detail::sets_own_index(sources[script], line_ranges[script])) return true;
    }
    return false;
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
  lua_pushcfunction(lua, Parts::locate_error);
  Allowance allowance{.span = "loading"};
  own.budget.begin_call(allowance);
  int vector_class = LUA_NOREF;
  own.protect([&] {
    detail::make_objects(lua);
    detail::push_globals(lua);
    lua_getfield(lua, -1, "vector");
    vector_class = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, own.objects[of_sandpit]);
    lua_setfield(lua, -2, owner_names[of_sandpit]);
    own.globals = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_newtable(lua);
    own.memories = luaL_ref(lua, LUA_REGISTRYINDEX);
  });
  for (const auto& [name, text] : sources.as_object()) {
    if (host.loads(name)) own.run_script(name, text.as_text(), allowance);
  }
  own.freeze(vector_class);
}

Machine::~Machine() = default;

std::optional<int> Machine::global_function(const char* name) {
  Parts& own = *parts_;
  std::optional<int> found;
  own.protect([&] {
    lua_rawgeti(own.lua, LUA_REGISTRYINDEX, own.globals);
    detail::push_content(own.lua, -1);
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
  own.heap.longest = own.loaded_costs.longest_text;
  own.has_zero_bytes = own.loaded_costs.has_zero_bytes;
  own.longest_inheritance = own.loaded_costs.longest_inheritance;
  if (!own.noted_fields.empty()) detail::forget_steady_fields(own.lua);
  if (!own.open.empty()) detail::close_memories(own.lua);
}

void Machine::call(int function, int agent, Allowance& allowance, const Exchange& give_arguments,
                   const Exchange& take_results) {
  Parts& own = *parts_;
  lua_State* lua = own.lua;
  const detail::Function& called = own.functions[function];
  own.running = function;
  own.agent = agent;
  own.blamed = called.place;
  own.begin_counting(allowance);
  const std::optional<std::string> cause = own.attempt([&] {
    // It covers the instructions that are too few for a sample.
    constexpr int instructions_a_call = 100;
    own.budget.charge(instructions_a_call + own.locals.count());
    if (own.heap.wants_collection()) detail::collect_garbage(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, called.reference);
    Call arguments(lua, 0);
    if (give_arguments) give_arguments(arguments);
    lua_call(lua, arguments.given(), 1);
    Call results(lua, 1);
    if (take_results) take_results(results);
    detail::charge_for_heap(lua);
  });
  allowance.left -= own.budget.spent();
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
  own.begin_counting({});
  own.protect([&own] { detail::keep_memories(own.lua); });
}

}  // namespace sandpit::script
