#include "sandpit/core/script/detail/metatables.hpp"

namespace sandpit::script::detail {
namespace {

/// The places in a constant's real metatable.
enum Slot : std::uint8_t { content_slot = 1, given_slot, stand_in_slot };

constexpr std::array metamethods{"__index",  "__newindex", "__call", "__len",  "__pairs", "__tostring",
                                 "__concat", "__close",    "__eq",   "__lt",   "__le",    "__add",
                                 "__sub",    "__mul",      "__div",  "__idiv", "__mod",   "__unm",
                                 "__band",   "__bor",      "__bxor", "__bnot", "__shl",   "__shr"};

int push_raw_field(lua_State* lua, int table, const char* name) {
  table = lua_absindex(lua, table);
  lua_pushstring(lua, name);
  return lua_rawget(lua, table);
}

/// Of the table as a script sees it, without any metamethod.
int push_own_field(lua_State* lua, int table, const char* name) {
  push_content(lua, table);
  const int type = push_raw_field(lua, -1, name);
  lua_remove(lua, -2);
  return type;
}

bool has_own_field(lua_State* lua, int table, const char* name) {
  const bool has = push_own_field(lua, table, name) != LUA_TNIL;
  lua_pop(lua, 1);
  return has;
}

/// To the table on the top of the stack.
void copy_metamethods(lua_State* lua, int from) {
  for (const char* name : metamethods) {
    push_own_field(lua, from, name);
    lua_setfield(lua, -2, name);
  }
}

[[noreturn]] void refuse_to_write(std::string_view what) {
  throw InputError(
      cat("cannot write ", what,
          ": globals, file-level locals and their tables are read-only once a script has loaded. Keep "
          "what must last in agent.memory or world.memory; for a temporary, write 'local'."));
}

/// A constant's `__newindex`.
int write_to_constant(lua_State* lua) {
  const bool is_named = lua_isstring(lua, 2) != 0;
  const bool sets_own_index = is_named && text_at(lua, 2) == "__index" && lua_rawequal(lua, 1, 3) != 0;
  if (sets_own_index && Vm::of(lua).sets_index_late) {
    // Its stand-in has that already.
    const bool has_other = push_own_field(lua, 1, "__index") != LUA_TNIL && lua_rawequal(lua, 1, -1) == 0;
    if (!has_other) return 0;
  }
  refuse_to_write(is_named ? cat("'", text_at(lua, 2), "'") : "a key");
}

int length_of_constant(lua_State* lua) {
  push_content(lua, 1);
  lua_pushinteger(lua, static_cast<lua_Integer>(lua_rawlen(lua, -1)));
  return 1;
}

/// Calls the script's `__index` with the constant, and not with its content. Those two are its upvalues.
int index_for_constant(lua_State* lua) {
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_pushvalue(lua, lua_upvalueindex(2));
  lua_pushvalue(lua, 2);
  lua_call(lua, 2, 1);
  return 1;
}

/// Lua looks for metamethods in the metatable itself, and a constant is empty.
void push_stand_in(lua_State* lua, int constant) {
  lua_getmetatable(lua, constant);
  if (lua_rawgeti(lua, -1, stand_in_slot) == LUA_TNIL) {
    Vm& vm = Vm::of(lua);
    const Heap::Work charged =
        vm.heap.work;  // Whether it is there yet depends on what the machine ran before.
    lua_pop(lua, 1);
    lua_newtable(lua);
    vm.heap.note_of(lua, -1).kind = TableNote::Kind::stand_in;
    copy_metamethods(lua, constant);
    if (vm.sets_index_late && !has_own_field(lua, constant, "__index")) {
      lua_pushvalue(lua, constant);
      lua_setfield(lua, -2, "__index");
    }
    lua_pushvalue(lua, constant);
    lua_rawseti(lua, -2, given_slot);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, stand_in_slot);
    vm.heap.work = charged;
  }
  lua_remove(lua, -2);
}

/// How many tables a look-up in that one may pass through.
int inheritance_of(lua_State* lua, int table) {
  constexpr int most_that_lua_follows = 2000;
  int depth = 0;
  lua_pushvalue(lua, table);
  for (; depth < most_that_lua_follows && lua_istable(lua, -1) && lua_getmetatable(lua, -1) != 0; ++depth) {
    if (push_raw_field(lua, -1, "__index") == LUA_TNIL) {
      lua_pop(lua, 1);
      push_raw_field(lua, -1, "__newindex");
    }
    lua_replace(lua, -3);
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
  return depth;
}

}  // namespace

void prepare_metatables(lua_State* lua) {
  lua_gc(lua, LUA_GCSTOP);
  lua_newtable(lua);
  lua_newtable(lua);
  lua_pushliteral(lua, "k");
  lua_setfield(lua, -2, "__mode");
  lua_setmetatable(lua, -2);
  Vm::of(lua).live_metatables = luaL_ref(lua, LUA_REGISTRYINDEX);
}

void push_content(lua_State* lua, int table) {
  if (!is_constant(lua, table)) return lua_pushvalue(lua, table);
  lua_getmetatable(lua, table);
  lua_rawgeti(lua, -1, content_slot);
  lua_remove(lua, -2);
}

void make_constant(lua_State* lua, int table) {
  table = lua_absindex(lua, table);
  const int given = lua_gettop(lua) + 1;
  const int content = given + 1;
  const int own = given + 2;
  if (!push_given_metatable(lua, table)) lua_pushnil(lua);
  lua_createtable(lua, static_cast<int>(lua_rawlen(lua, table)), 0);
  lua_newtable(lua);
  if (lua_istable(lua, given)) copy_metamethods(lua, given);
  for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, content);
    lua_pushvalue(lua, -1);
    lua_pushnil(lua);
    lua_rawset(lua, table);
  }
  if (const int inherited = lua_getfield(lua, own, "__index"); inherited != LUA_TNIL) {
    if (inherited == LUA_TFUNCTION) {
      lua_pushvalue(lua, table);
      lua_pushcclosure(lua, index_for_constant, 2);
    }
    lua_newtable(lua);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, content);
  }
  if (lua_getfield(lua, own, "__len") == LUA_TNIL) {
    lua_pushcfunction(lua, length_of_constant);
    lua_setfield(lua, own, "__len");
  }
  lua_settop(lua, own);
  lua_pushcfunction(lua, guarded<write_to_constant>);
  lua_setfield(lua, own, "__newindex");
  lua_pushvalue(lua, content);
  lua_setfield(lua, own, "__index");
  lua_pushvalue(lua, content);
  lua_rawseti(lua, own, content_slot);
  lua_pushvalue(lua, given);
  lua_rawseti(lua, own, given_slot);
  lua_setmetatable(lua, table);
  lua_pop(lua, 2);
  Vm::of(lua).heap.note_of(lua, table).kind = TableNote::Kind::constant;
}

bool push_given_metatable(lua_State* lua, int table) {
  const bool is_hidden = is_constant(lua, table);
  if (lua_getmetatable(lua, table) == 0) return false;
  if (!is_hidden && Vm::of(lua).heap.note_of(lua, -1).kind != TableNote::Kind::stand_in) return true;
  const bool has_one = lua_rawgeti(lua, -1, given_slot) != LUA_TNIL;
  lua_remove(lua, -2);
  if (!has_one) lua_pop(lua, 1);
  return has_one;
}

void give_metatable(lua_State* lua, int table) {
  table = lua_absindex(lua, table);
  const int given = lua_gettop(lua);
  // The first would show when the collector runs, and `^` is the sandbox's.
  for (const char* name : {"__gc", "__pow"}) {
    if (has_own_field(lua, given, name)) throw InputError(cat("a metatable cannot have ", name, " here"));
  }
  if (is_constant(lua, given)) {
    push_stand_in(lua, given);
    lua_replace(lua, given);
  } else {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, Vm::of(lua).live_metatables);
    lua_pushvalue(lua, given);
    lua_pushboolean(lua, 1);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
  }
  lua_setmetatable(lua, table);
}

int set_metatable(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
  if (push_given_metatable(lua, 1) && has_own_field(lua, -1, "__metatable"))
    return luaL_error(lua, "cannot change a protected metatable");
  if (is_constant(lua, 1)) refuse_to_write("its metatable");
  lua_settop(lua, 2);
  if (lua_isnil(lua, 2)) {
    lua_setmetatable(lua, 1);
    return 1;
  }
  give_metatable(lua, 1);
  Vm& vm = Vm::of(lua);
  const int depth = inheritance_of(lua, 1);
  vm.budget.charge(4 * std::int64_t{depth});
  vm.longest_inheritance = std::max(vm.longest_inheritance, depth);
  return 1;
}

int get_metatable(lua_State* lua) {
  luaL_checkany(lua, 1);
  if (!lua_istable(lua, 1) || !push_given_metatable(lua, 1)) {
    lua_pushnil(lua);
  } else if (push_own_field(lua, -1, "__metatable") == LUA_TNIL) {
    lua_pop(lua, 1);
  }
  return 1;
}

int set_raw(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  luaL_checkany(lua, 3);
  lua_settop(lua, 3);
  if (is_constant(lua, 1)) {
    write_to_constant(lua);
  } else {
    lua_rawset(lua, 1);
  }
  lua_settop(lua, 1);
  return 1;
}

void collect_garbage(lua_State* lua) {
  luaL_checkstack(lua, 8, nullptr);
  Vm& vm = Vm::of(lua);
  const Heap::Work charged = vm.heap.work;
  lua_newtable(lua);
  const int modes = lua_gettop(lua);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, vm.live_metatables);
  for (lua_pushnil(lua); lua_next(lua, modes + 1) != 0; lua_settop(lua, modes + 2)) {
    lua_copy(lua, -2, -1);
    if (push_raw_field(lua, -1, "__mode") == LUA_TNIL) continue;
    lua_rawset(lua, modes);
    lua_pushliteral(lua, "__mode");
    lua_pushnil(lua);
    lua_rawset(lua, -3);
  }
  lua_pop(lua, 1);
  lua_gc(lua, LUA_GCCOLLECT);
  for (lua_pushnil(lua); lua_next(lua, modes) != 0;) {
    lua_pushliteral(lua, "__mode");
    lua_insert(lua, -2);
    lua_rawset(lua, -3);
  }
  lua_pop(lua, 1);
  vm.heap.work = charged;
  vm.heap.note_collection();
}

}  // namespace sandpit::script::detail
