#include "sandpit/core/script/detail/sandbox.hpp"

// An object's __index and __newindex have two upvalues: its members by name, and its owner. A field is there
// as its number, and a function as itself. The world's __index is reached through a table of its functions
// and of the steady fields that have been read, which Lua looks in by itself.
namespace sandpit::script::detail {
namespace {

int run_member(lua_State* lua, const Member& member, const Member::Action& action, int first) {
  constexpr int instructions_a_member = 5;
  Vm::of(lua).budget.charge(instructions_a_member);
  Call call(lua, first, member.owner == of_agent ? agent_at(lua, 1) : the_world);
  try {
    action(call);
  } catch (const InputError& error) {
    const std::string_view name = member.name == "*" ? text_at(lua, 2) : member.name;
    throw InputError(cat(owner_names[member.owner], ".", name, ": ", error.what()));
  }
  return call.given();
}

int call_member(lua_State* lua) {
  const Member& member = Vm::of(lua).members[lua_tointeger(lua, lua_upvalueindex(1))];
  if (member.owner == of_agent && !lua_islightuserdata(lua, 1))
    throw InputError(cat("write agent:", member.name, "(...), with a colon"));
  // The single objects take a dot or a colon.
  const bool has_self = member.owner == of_agent || lua_type(lua, 1) == LUA_TUSERDATA;
  return run_member(lua, member, member.run, has_self ? 2 : 1);
}

/// For a name that no member has: the one that answers for all of those, or else an error.
const Member& other_member(lua_State* lua, bool is_written) {
  const auto owner = static_cast<Owner>(lua_tointeger(lua, lua_upvalueindex(2)));
  const bool is_name = lua_type(lua, 2) == LUA_TSTRING;
  if (const Member* wildcard = Vm::of(lua).wildcards[owner]; wildcard != nullptr && is_name) return *wildcard;
  Names known;
  for (const Member& member : Vm::of(lua).members) {
    if (member.owner == owner) known.emplace_back(member.name);
  }
  const std::string problem =
      unknown_name(cat("field of ", owner_names[owner]), is_name ? text_at(lua, 2) : "?", known);
  throw InputError(is_written ? problem + " To keep something, put it in agent.memory or world.memory."
                              : problem);
}

/// Sets the world's steady field, whose name is the second argument, to the value on the top of the stack.
void note_steady_field(lua_State* lua) {
  Vm& vm = Vm::of(lua);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, vm.world_fields);
  lua_pushvalue(lua, 2);
  lua_pushvalue(lua, -3);
  lua_rawset(lua, -3);
  lua_pop(lua, 1);
}

int read_member(lua_State* lua) {
  lua_pushvalue(lua, 2);
  const int kind = lua_rawget(lua, lua_upvalueindex(1));
  if (kind == LUA_TFUNCTION) return 1;
  const Member& member =
      kind == LUA_TNIL ? other_member(lua, false) : Vm::of(lua).members[lua_tointeger(lua, -1)];
  const int given = run_member(lua, member, member.run, 2);
  if (!member.is_steady) return given;
  note_steady_field(lua);
  Vm::of(lua).noted_fields.push_back(&member);
  return given;
}

int write_member(lua_State* lua) {
  lua_pushvalue(lua, 2);
  const int kind = lua_rawget(lua, lua_upvalueindex(1));
  const Member* member = kind == LUA_TNIL      ? &other_member(lua, true)
                         : kind == LUA_TNUMBER ? &Vm::of(lua).members[lua_tointeger(lua, -1)]
                                               : nullptr;
  lua_pop(lua, 1);
  if (member == nullptr || member->assign == nullptr)
    throw InputError(cat(quote(text_at(lua, 2)),
                         " is read-only. To keep something, put it in agent.memory or world.memory."));
  run_member(lua, *member, member->assign, member->name == "*" ? 2 : 3);
  lua_pushnil(lua);
  if (member->is_steady) note_steady_field(lua);
  return 0;
}

void push_members(lua_State* lua, Owner owner) {
  const std::span<const Member> members = Vm::of(lua).members;
  lua_newtable(lua);
  for (int i = 0; i < std::ssize(members); ++i) {
    if (members[i].owner == owner && members[i].name == "*") Vm::of(lua).wildcards[owner] = &members[i];
    if (members[i].owner != owner || members[i].name == "*") continue;
    lua_pushlstring(lua, members[i].name.data(), members[i].name.size());
    lua_pushinteger(lua, i);
    if (members[i].is_function()) lua_pushcclosure(lua, guarded<call_member>, 1);
    lua_rawset(lua, -3);
  }
}

/// For the world's metatable, which lies under the table of its members.
void put_table_before_index(lua_State* lua) {
  const int members = lua_gettop(lua);
  const int metatable = members - 1;
  lua_newtable(lua);
  for (lua_pushnil(lua); lua_next(lua, members) != 0; lua_settop(lua, members + 2)) {
    if (lua_isfunction(lua, -1)) lua_setfield(lua, members + 1, lua_tostring(lua, -2));
  }
  lua_newtable(lua);
  lua_getfield(lua, metatable, "__index");
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, metatable, "__index");
  Vm::of(lua).world_fields = luaL_ref(lua, LUA_REGISTRYINDEX);
}

}  // namespace

void forget_steady_fields(lua_State* lua) {
  Vm& vm = Vm::of(lua);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, vm.world_fields);
  for (const Member* member : vm.noted_fields) {
    push_text(lua, member->name);
    lua_pushnil(lua);
    lua_rawset(lua, -3);
  }
  lua_pop(lua, 1);
  vm.noted_fields.clear();
}

void make_objects(lua_State* lua) {
  for (int owner = 0; owner < std::ssize(owner_names); ++owner) {
    if (owner == of_agent) {
      push_agent(lua, 0);  // All light userdata share one metatable.
    } else {
      lua_newuserdatauv(lua, 0, 0);
    }
    lua_newtable(lua);
    lua_pushstring(lua, owner_names[owner]);
    lua_setfield(lua, -2, "__name");
    push_members(lua, static_cast<Owner>(owner));
    for (const auto& [event, handler] :
         {luaL_Reg{"__index", guarded<read_member>}, luaL_Reg{"__newindex", guarded<write_member>}}) {
      lua_pushvalue(lua, -1);
      lua_pushinteger(lua, owner);
      lua_pushcclosure(lua, handler, 2);
      lua_setfield(lua, -3, event);
    }
    if (owner == of_world) put_table_before_index(lua);
    lua_pop(lua, 1);
    lua_setmetatable(lua, -2);
    Vm::of(lua).objects[owner] = luaL_ref(lua, LUA_REGISTRYINDEX);
  }
}

}  // namespace sandpit::script::detail
