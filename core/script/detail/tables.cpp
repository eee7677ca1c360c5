#include "sandpit/core/script/detail/tables.hpp"

#include "sandpit/core/script/detail/encoding.hpp"

namespace sandpit::script::detail {
namespace {

constexpr int slots_a_level = 6;

/// Unlike Lua's length, this does not depend on how the table was built.
lua_Integer sequence_length(lua_State* lua, int table) {
  lua_Integer count = 0;
  while (lua_rawgeti(lua, table, count + 1) != LUA_TNIL) {
    lua_pop(lua, 1);
    ++count;
  }
  lua_pop(lua, 1);
  return count;
}

void check_depth(lua_State* lua, int depth) {
  if (depth > Data::deepest)
    throw InputError(cat("a table holds itself, or tables lie more than ", Data::deepest, " deep"));
  luaL_checkstack(lua, slots_a_level, nullptr);
}

Value read_value(lua_State* lua, int depth);

Value read_table(lua_State* lua, int depth) {
  check_depth(lua, depth);
  lua_pushvalue(lua, -1);
  open_table(lua);
  const int table = lua_gettop(lua);
  const lua_Integer listed = sequence_length(lua, table);
  std::vector<Key> keys;
  add_sorted_keys(lua, table, listed, keys);
  Value::Array items;
  Value::Object members;
  for (lua_Integer i = 1; i <= listed; ++i) {
    lua_rawgeti(lua, table, i);
    items.push_back(read_value(lua, depth + 1));
    lua_pop(lua, 1);
  }
  for (const Key& key : keys) {
    if (key.kind != Key::Kind::text || listed > 0)
      throw InputError("expected a list with no gaps, or a table whose keys are all names");
    key.push(lua);
    lua_rawget(lua, table);
    members.emplace_back(key.text,
                         at_place(std::string(key.text), [&] { return read_value(lua, depth + 1); }));
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
  const bool is_point = members.size() == 2 && members[0].first == "x" && members[1].first == "y";
  if (is_point) return Value::Array{members[0].second, members[1].second};
  return members.empty() ? Value(std::move(items)) : Value(std::move(members));
}

Value read_value(lua_State* lua, int depth) {
  constexpr int instructions_a_value = 50;
  Vm& vm = Vm::of(lua);
  vm.budget.charge(instructions_a_value);
  switch (lua_type(lua, -1)) {
    case LUA_TNIL: return {};
    case LUA_TBOOLEAN: return lua_toboolean(lua, -1) != 0;
    case LUA_TSTRING:
      vm.budget.charge(static_cast<std::int64_t>(lua_rawlen(lua, -1)));
      return with_broken_utf8_replaced(text_at(lua, -1));
    case LUA_TLIGHTUSERDATA: return Value::Object{{"agent", agent_at(lua, -1)}};
    case LUA_TTABLE: return read_table(lua, depth);
    case LUA_TNUMBER:
      if (lua_isinteger(lua, -1) != 0) return lua_tointeger(lua, -1);
      if (!std::isfinite(lua_tonumber(lua, -1))) throw InputError("expected a finite number");
      return lua_tonumber(lua, -1);
    case LUA_TFUNCTION:
      if (vm.is_loading) return Value::Object{{"function", vm.keep_function(lua, -1)}};
      [[fallthrough]];
    default: throw InputError(cat("a ", luaL_typename(lua, -1), " cannot be used here"));
  }
}

class Encoder {
 public:
  Encoder(lua_State* lua, std::size_t most_bytes, std::string& bytes)
      : lua_(lua), most_bytes_(most_bytes), bytes_(bytes) {}

  void encode(int depth) {
    switch (lua_type(lua_, -1)) {
      case LUA_TBOOLEAN: put(bytes_, lua_toboolean(lua_, -1) != 0 ? Tag::yes : Tag::no); break;
      case LUA_TNUMBER: encode_number(); break;
      case LUA_TSTRING: encode_text(text_at(lua_, -1)); break;
      case LUA_TTABLE: encode_table(depth); break;
      case LUA_TLIGHTUSERDATA:
        put(bytes_, Tag::agent);
        put(bytes_, static_cast<Count>(agent_at(lua_, -1)));
        break;
      default:
        throw InputError(cat("it can keep numbers, texts, booleans, agents and tables of those, but not a ",
                             luaL_typename(lua_, -1)));
    }
    if (bytes_.size() > most_bytes_)
      throw InputError(cat("it is past its limit of ", most_bytes_ >> 10, " KiB"));
  }

 private:
  void encode_number() {
    if (lua_isinteger(lua_, -1) != 0) {
      put(bytes_, Tag::integer);
      return put(bytes_, std::int64_t{lua_tointeger(lua_, -1)});
    }
    const double number = lua_tonumber(lua_, -1);
    put(bytes_, Tag::real);
    // Processors differ in the sign that they give a NaN.
    put(bytes_, std::isnan(number) ? std::numeric_limits<double>::quiet_NaN() : number);
  }

  void encode_text(std::string_view text) {
    put(bytes_, Tag::text);
    put(bytes_, static_cast<Count>(text.size()));
    bytes_ += text;
  }

  void encode_table(int depth) {
    check_depth(lua_, depth);
    lua_pushvalue(lua_, -1);
    if (open_table(lua_)) throw InputError("it cannot keep a table's metatable; store a plain copy");
    const int table = lua_gettop(lua_);
    const lua_Integer listed = sequence_length(lua_, table);
    // One list serves every level, since allocating would be most of the work.
    const std::size_t first = keys_.size();
    add_sorted_keys(lua_, table, listed, keys_);
    const std::size_t end = keys_.size();
    put(bytes_, Tag::table);
    put(bytes_, static_cast<Count>(listed));
    put(bytes_, static_cast<Count>(end - first));
    for (lua_Integer i = 1; i <= listed; ++i) {
      lua_rawgeti(lua_, table, i);
      encode(depth + 1);
      lua_pop(lua_, 1);
    }
    for (std::size_t i = first; i < end; ++i) {
      keys_[i].push(lua_);
      encode(depth + 1);
      lua_rawget(lua_, table);
      encode(depth + 1);
      lua_pop(lua_, 1);
    }
    keys_.resize(first);
    lua_pop(lua_, 1);
  }

  lua_State* lua_;
  std::size_t most_bytes_;
  std::string& bytes_;
  static inline thread_local std::vector<Key> keys_;
};

/// The bytes have been checked: when they were made, or loaded.
void decode(lua_State* lua, Reader& reader) {
  const Tag tag = reader.take<Tag>();
  switch (tag) {
    case Tag::no:
    case Tag::yes: return lua_pushboolean(lua, static_cast<int>(tag == Tag::yes));
    case Tag::integer: return lua_pushinteger(lua, reader.take<std::int64_t>());
    case Tag::real: return lua_pushnumber(lua, reader.take<double>());
    case Tag::agent: return push_agent(lua, static_cast<int>(reader.take<Count>()));
    case Tag::text: {
      const std::string_view text = reader.take_bytes(reader.take<Count>());
      lua_pushlstring(lua, text.data(), text.size());
      return;
    }
    case Tag::table: break;
  }
  luaL_checkstack(lua, slots_a_level, nullptr);
  const auto listed = static_cast<int>(reader.take<Count>());
  const auto keyed = static_cast<int>(reader.take<Count>());
  lua_createtable(lua, listed, keyed);
  for (int i = 1; i <= listed; ++i) {
    decode(lua, reader);
    lua_rawseti(lua, -2, i);
  }
  for (int i = 0; i < keyed; ++i) {
    decode(lua, reader);
    decode(lua, reader);
    lua_rawset(lua, -3);
  }
}

}  // namespace

Key Key::at(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
      if (lua_isinteger(lua, index) == 0) return {Kind::number, lua_tonumber(lua, index)};
      return {Kind::number, lua_tonumber(lua, index), lua_tointeger(lua, index)};
    case LUA_TSTRING: return {.kind = Kind::text, .text = text_at(lua, index)};
    case LUA_TBOOLEAN: return {.kind = Kind::boolean, .whole = lua_toboolean(lua, index)};
    case LUA_TLIGHTUSERDATA: return {.kind = Kind::agent, .whole = agent_at(lua, index)};
    default:
      throw InputError(
          "a table or function as a key has no order that every run would share; use a number, a text or an "
          "agent");
  }
}

void Key::push(lua_State* lua) const {
  switch (kind) {
    case Kind::number: return whole ? lua_pushinteger(lua, *whole) : lua_pushnumber(lua, number);
    case Kind::text: lua_pushlstring(lua, text.data(), text.size()); return;
    case Kind::boolean: return lua_pushboolean(lua, static_cast<int>(*whole));
    case Kind::agent: return push_agent(lua, static_cast<int>(*whole));
  }
}

void add_sorted_keys(lua_State* lua, int table, lua_Integer listed, std::vector<Key>& keys) {
  const auto first = std::ssize(keys);
  lua_pushnil(lua);
  while (lua_next(lua, table) != 0) {
    lua_pop(lua, 1);
    const Key key = Key::at(lua, -1);
    const bool is_listed =
        key.kind == Key::Kind::number && key.whole && *key.whole >= 1 && *key.whole <= listed;
    if (!is_listed) keys.push_back(key);
  }
  std::sort(keys.begin() + first, keys.end());
}

bool open_table(lua_State* lua) {
  // Every metatable is the sandbox's own, and scripts see none of them: see freeze.lua.
  if (lua_getmetatable(lua, -1) == 0) return false;
  const bool has_metatable = lua_getfield(lua, -1, "given") != LUA_TNIL;
  if (lua_getfield(lua, -2, "content") == LUA_TNIL) {
    lua_pop(lua, 3);
    return has_metatable;
  }
  lua_replace(lua, -4);
  lua_pop(lua, 2);
  return has_metatable;
}

Value value_of_top(lua_State* lua) { return read_value(lua, 1); }

void encode_top(lua_State* lua, std::size_t most_bytes, std::string& bytes) {
  Encoder(lua, most_bytes, bytes).encode(1);
}

void push_decoded(lua_State* lua, std::string_view bytes) {
  if (bytes.empty()) return lua_newtable(lua);
  Reader reader(bytes);
  decode(lua, reader);
}

}  // namespace sandpit::script::detail
