#include "sandpit/core/script/call.hpp"

#include "sandpit/core/script/detail/memories.hpp"
#include "sandpit/core/script/detail/metatables.hpp"
#include "sandpit/core/script/detail/tables.hpp"

namespace sandpit::script {

using detail::Vm;

Host& Call::any_host() const { return *Vm::of(lua_).host; }
int Call::running_for() const { return Vm::of(lua_).agent; }
void Call::charge(std::int64_t instructions) const { Vm::of(lua_).budget.charge(instructions); }

Call::Kind Call::next_kind() const {
  // What has been given lies on the stack too, after the arguments.
  if (next_ > lua_gettop(lua_) - given_) return Kind::nothing;
  switch (lua_type(lua_, next_)) {
    case LUA_TNIL: return Kind::nothing;
    case LUA_TBOOLEAN: return Kind::boolean;
    case LUA_TNUMBER: return Kind::number;
    case LUA_TSTRING: return Kind::text;
    case LUA_TTABLE: return Kind::table;
    case LUA_TLIGHTUSERDATA: return Kind::agent;
    default: return Kind::other;
  }
}

void Call::refuse(const char* expected) const {
  constexpr std::array found{"nil", "a boolean", "a number", "a text", "a table", "an agent", "a function"};
  const std::string which = next_ > first_ ? cat(" as argument ", next_ - first_ + 1) : "";
  throw InputError(cat("expected ", expected, which, ", found ", found[static_cast<int>(next_kind())]));
}

bool Call::skips() {
  const bool is_missing = next_kind() == Kind::nothing;
  if (is_missing) ++next_;
  return is_missing;
}

bool Call::flag() {
  if (next_kind() != Kind::boolean) refuse("true or false");
  return lua_toboolean(lua_, next_++) != 0;
}

double Call::number() {
  if (next_kind() != Kind::number) refuse("a number");
  const double read = lua_tonumber(lua_, next_++);
  if (!std::isfinite(read))
    throw InputError("expected a finite number, found NaN or infinity; is there a division by 0?");
  return read;
}

bool Call::skips_nan() {
  const bool is_nan = next_kind() == Kind::number && std::isnan(lua_tonumber(lua_, next_));
  if (is_nan) ++next_;
  return is_nan;
}

double Call::number_within(double least, double most) {
  const double read = number();
  if (read < least || read > most) throw InputError(cat(read, " is outside the range ", least, " to ", most));
  return read;
}

std::string_view Call::text() {
  if (next_kind() != Kind::text) refuse("a text");
  return detail::text_at(lua_, next_++);
}

int Call::agent() {
  if (next_kind() != Kind::agent) refuse("an agent");
  return detail::agent_at(lua_, next_++);
}

Vec2 Call::point() {
  constexpr double farthest = 16'000;
  if (next_kind() == Kind::number) {
    const double x = number_within(-farthest, farthest);
    return {x, number_within(-farthest, farthest)};
  }
  if (next_kind() != Kind::table) refuse("a point");
  const int table = next_++;
  const auto coordinate = [this, table](const char* name, int place) {
    if (lua_getfield(lua_, table, name) == LUA_TNIL) {
      lua_pop(lua_, 1);
      lua_geti(lua_, table, place);
    }
    const double read =
        at_place(name, [this] { return Call(lua_, lua_gettop(lua_)).number_within(-farthest, farthest); });
    lua_pop(lua_, 1);
    return read;
  };
  const double x = coordinate("x", 1);
  return {x, coordinate("y", 2)};
}

Value Call::value() {
  if (skips()) return {};
  lua_pushvalue(lua_, next_++);
  Value read = detail::value_of_top(lua_);
  lua_pop(lua_, 1);
  return read;
}

void Call::give(bool flag) {
  lua_pushboolean(lua_, static_cast<int>(flag));
  ++given_;
}

void Call::give(int number) { give(std::int64_t{number}); }

void Call::give(std::int64_t number) {
  lua_pushinteger(lua_, number);
  ++given_;
}

void Call::give(double number) {
  lua_pushnumber(lua_, number);
  ++given_;
}

void Call::give(std::string_view text) {
  lua_pushlstring(lua_, text.data(), text.size());
  ++given_;
}

void Call::give(Vec2 point) {
  lua_createtable(lua_, 0, 2);
  lua_pushnumber(lua_, point.x);
  lua_setfield(lua_, -2, "x");
  lua_pushnumber(lua_, point.y);
  lua_setfield(lua_, -2, "y");
  lua_rawgeti(lua_, LUA_REGISTRYINDEX, Vm::of(lua_).vector_metatable);
  lua_setmetatable(lua_, -2);
  ++given_;
}

void Call::give_nil() {
  lua_pushnil(lua_);
  ++given_;
}

void Call::give_agent(int id) {
  detail::push_agent(lua_, id);
  ++given_;
}

void Call::give_value(const Value& value) {
  luaL_checkstack(lua_, 2, nullptr);
  if (value.is_null()) return give_nil();
  if (value.is_bool()) return give(value.as_bool());
  if (value.is_integer()) return give(value.as_integer());
  if (value.is_number()) return give(value.as_number());
  if (value.is_text()) return give(value.as_text());
  const Value* id = value.find("agent");
  if (id != nullptr && id->is_integer() && value.as_object().size() == 1)
    return give_agent(static_cast<int>(id->as_integer()));
  give_list();
  if (value.is_array()) {
    for (const Value& item : value.as_array()) {
      give_value(item);
      add_to_list();
    }
    return;
  }
  for (const auto& [name, member] : value.as_object()) {
    give_value(member);
    lua_setfield(lua_, -2, name.c_str());
    --given_;
  }
}

void Call::give_object(int owner) {
  lua_rawgeti(lua_, LUA_REGISTRYINDEX, Vm::of(lua_).objects[owner]);
  ++given_;
}

void Call::give_list() {
  lua_newtable(lua_);
  ++given_;
}

void Call::add_to_list() {
  lua_rawseti(lua_, -2, static_cast<lua_Integer>(lua_rawlen(lua_, -2)) + 1);
  --given_;
}

namespace {

int refuse_parameter(lua_State* lua) {
  Names known;
  const Value params = Vm::of(lua).host->params();
  for (const auto& param : params.as_object()) known.push_back(param.first);
  throw InputError(unknown_name(
      "parameter", lua_type(lua, 2) == LUA_TSTRING ? detail::text_at(lua, 2) : luaL_typename(lua, 2), known));
}

/// For the constant table on top.
void refuse_other_parameters(lua_State* lua) {
  detail::push_content(lua, -1);
  lua_newtable(lua);
  lua_pushcfunction(lua, detail::guarded<refuse_parameter>);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

}  // namespace

void Call::give_params() {
  give_value(any_host().params());
  detail::make_constant(lua_, -1);
  refuse_other_parameters(lua_);
}

void Call::give_memory(int agent) {
  detail::push_memory(lua_, agent);
  ++given_;
}

void Call::replace_memory(int agent) {
  if (next_kind() != Kind::table) refuse("a table");
  lua_pushvalue(lua_, next_++);
  detail::replace_memory(lua_, agent);
}

}  // namespace sandpit::script
