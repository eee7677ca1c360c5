#include "sandpit/core/script/detail/packing.hpp"

#include "sandpit/core/script/detail/constants.hpp"
#include "sandpit/core/script/detail/encoding.hpp"
#include "sandpit/core/script/detail/metatables.hpp"
#include "sandpit/core/script/detail/tables.hpp"

namespace sandpit::script::detail {
namespace {

constexpr int slots_a_level = 12;

class Packer {
 public:
  Packer(lua_State* lua, std::size_t most_bytes, std::string& bytes)
      : lua_(lua), vm_(Vm::of(lua)), visit_(++vm_.packings), most_bytes_(most_bytes), bytes_(bytes) {
    keys_.clear();
  }

  /// A constant that is the whole memory is copied, so that the memory can be written to.
  void pack_table(int table, int depth) {
    if (depth > Data::deepest) throw PackingError(cat("tables lie more than ", Data::deepest, " deep"));
    luaL_checkstack(lua_, slots_a_level, nullptr);
    const int top = lua_gettop(lua_);
    TableNote& note = vm_.heap.note_of(lua_, table);
    const bool has_metatable = push_given_metatable(lua_, table);
    if (depth > 1 || has_metatable || note.kind != TableNote::Kind::plain) is_flat_ = false;
    const bool is_vector = has_metatable && has_vector_metatable(table);
    if (has_metatable) put(bytes_, is_vector ? Tag::vector : Tag::object);
    note.visit = visit_;
    note.offset = static_cast<Count>(bytes_.size());
    if (note.kind == TableNote::Kind::constant) {
      push_content(lua_, table);
      table = lua_gettop(lua_);
    }
    pack_entries(table, depth);
    if (has_metatable && !is_vector) pack(top + 1, depth + 1);
    lua_settop(lua_, top);
  }

  bool is_flat() const { return is_flat_; }

 private:
  bool has_vector_metatable(int table) const {
    lua_getmetatable(lua_, table);
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, vm_.vector_metatable);
    const bool is_same = lua_rawequal(lua_, -1, -2) != 0;
    lua_pop(lua_, 2);
    return is_same;
  }

  void pack(int index, int depth) {
    switch (lua_type(lua_, index)) {
      case LUA_TBOOLEAN: put(bytes_, lua_toboolean(lua_, index) != 0 ? Tag::yes : Tag::no); break;
      case LUA_TNUMBER: pack_number(index); break;
      case LUA_TSTRING: pack_text(Tag::text, text_at(lua_, index)); break;
      case LUA_TTABLE: pack_inner_table(index, depth); break;
      case LUA_TFUNCTION: pack_function(index); break;
      case LUA_TLIGHTUSERDATA: put(bytes_, Tag::agent, static_cast<Count>(agent_at(lua_, index))); break;
      default: throw PackingError("a memory cannot keep world, ports or draw; each call is given those");
    }
    if (bytes_.size() > most_bytes_)
      throw PackingError(cat("the memory is past its limit of ", most_bytes_ >> 10, " KiB"));
  }

  void pack_number(int index) {
    if (lua_isinteger(lua_, index) != 0)
      return put(bytes_, Tag::integer, std::int64_t{lua_tointeger(lua_, index)});
    const double number = lua_tonumber(lua_, index);
    // Processors differ in the sign that they give a NaN.
    put(bytes_, Tag::real, std::isnan(number) ? std::numeric_limits<double>::quiet_NaN() : number);
  }

  void pack_text(Tag tag, std::string_view text) {
    put(bytes_, tag, static_cast<Count>(text.size()));
    bytes_ += text;
  }

  void pack_function(int index) {
    if (const std::string_view name = constant_name(lua_, index); !name.empty())
      return pack_text(Tag::constant, name);
    lua_Debug about;
    lua_pushvalue(lua_, index);
    lua_getinfo(lua_, ">S", &about);
    PackingError error(
        "a memory cannot keep a function that was made while the scene ran; define it at the top level of "
        "the script");
    if (const std::optional<int> script = vm_.script_of(about)) error.maker = {*script, about.linedefined};
    throw PackingError(std::move(error));
  }

  void pack_inner_table(int table, int depth) {
    const TableNote& note = vm_.heap.note_of(lua_, table);
    const std::string_view name = note.kind == TableNote::Kind::constant ? constant_name(lua_, table) : "";
    if (!name.empty()) return pack_text(Tag::constant, name);
    if (note.visit != visit_) return pack_table(table, depth);
    is_flat_ = false;
    bytes_[note.offset] = static_cast<char>(Tag::shared_table);
    put(bytes_, Tag::again, Count{note.offset});
  }

  /// Leaves each key that is not in the list on the stack, with its value above it.
  void gather_keys(int table, lua_Integer listed) {
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0;) {
      Key key = Key::at(lua_, -2);
      if (key.kind != Key::Kind::text) is_flat_ = false;
      if (key.is_in_list(listed)) {
        lua_pop(lua_, 1);
        continue;
      }
      key.place = lua_gettop(lua_) - 1;
      if (key.kind == Key::Kind::table && constant_name(lua_, key.place).empty())
        throw PackingError("in a memory, a table can be a key only if it is one of the script's constants");
      if (lua_checkstack(lua_, slots_a_level) == 0) throw PackingError("it has too many keys");
      keys_.push_back(key);
      lua_pushvalue(lua_, key.place);
    }
  }

  void pack_entry(const Key& key, int value, int depth) {
    try {
      pack(value, depth + 1);
    } catch (PackingError& error) {
      error.path.push_back(key.as_index());
      throw;
    }
  }

  void pack_entries(int table, int depth) {
    const lua_Integer listed = sequence_length(lua_, table);
    const std::size_t first = keys_.size();
    gather_keys(table, listed);
    const std::size_t end = keys_.size();
    if (end - first > 1) std::sort(keys_.begin() + static_cast<std::ptrdiff_t>(first), keys_.end());
    put(bytes_, Tag::table, static_cast<Count>(listed), static_cast<Count>(end - first));
    for (lua_Integer i = 1; i <= listed; ++i) {
      lua_rawgeti(lua_, table, i);
      pack_entry({.whole = i}, lua_gettop(lua_), depth);
      lua_pop(lua_, 1);
    }
    for (std::size_t i = first; i < end; ++i) {
      const Key key = keys_[i];
      pack_entry(key, key.place, depth);
      pack_entry(key, key.place + 1, depth);
    }
    keys_.resize(first);
  }

  lua_State* lua_;
  Vm& vm_;
  std::uint64_t visit_;
  std::size_t most_bytes_;
  std::string& bytes_;
  bool is_flat_ = true;
  /// One list serves every level and every memory, since allocating would be most of the work.
  static inline thread_local std::vector<Key> lasting_keys_;
  std::vector<Key>& keys_ = lasting_keys_;
};

class Unpacker {
 public:
  /// It keeps the shared tables, by their offsets, in a table at that place on the stack.
  Unpacker(lua_State* lua, std::string_view bytes, int shared) : lua_(lua), reader_(bytes), shared_(shared) {}

  void push_value() {
    const Tag tag = reader_.take<Tag>();
    switch (tag) {
      case Tag::no:
      case Tag::yes: return lua_pushboolean(lua_, static_cast<int>(tag == Tag::yes));
      case Tag::integer: return lua_pushinteger(lua_, reader_.take<std::int64_t>());
      case Tag::real: return lua_pushnumber(lua_, reader_.take<double>());
      case Tag::agent: return push_agent(lua_, static_cast<int>(reader_.take<Count>()));
      case Tag::text: return push_text(lua_, reader_.take_bytes(reader_.take<Count>()));
      case Tag::constant: return push_named(reader_.take_bytes(reader_.take<Count>()));
      case Tag::again: return push_again(reader_.take<Count>());
      case Tag::object:
      case Tag::vector: return push_object(tag);
      case Tag::table:
      case Tag::shared_table: return push_table(tag);
    }
  }

 private:
  void push_named(std::string_view name) const {
    Host& host = *Vm::of(lua_).host;
    if (!push_constant(lua_, name) && host.may_change())
      host.print(cat("Warning: a memory held ", quote(name),
                     ", which the scripts no longer have, so it is nil now."));
  }

  void push_again(Count offset) const {
    if (lua_isnil(lua_, shared_)) return lua_pushnil(lua_);
    lua_rawgeti(lua_, shared_, offset);
  }

  void push_object(Tag tag) {
    push_table(reader_.take<Tag>());
    if (tag == Tag::vector) {
      lua_rawgeti(lua_, LUA_REGISTRYINDEX, Vm::of(lua_).vector_metatable);
      lua_setmetatable(lua_, -2);
      return;
    }
    push_value();
    lua_istable(lua_, -1) ? give_metatable(lua_, -2) : lua_pop(lua_, 1);
  }

  void push_table(Tag tag) {
    luaL_checkstack(lua_, slots_a_level, nullptr);
    const auto offset = static_cast<lua_Integer>(reader_.offset() - sizeof tag);
    const auto listed = static_cast<int>(reader_.take<Count>());
    const auto keyed = static_cast<int>(reader_.take<Count>());
    lua_createtable(lua_, listed, keyed);
    if (tag == Tag::shared_table) share(offset);
    for (int i = 1; i <= listed; ++i) {
      push_value();
      lua_rawseti(lua_, -2, i);
    }
    for (int i = 0; i < keyed; ++i) {
      push_value();
      push_value();
      lua_isnil(lua_, -2) ? lua_pop(lua_, 2) : lua_rawset(lua_, -3);
    }
  }

  void share(lua_Integer offset) const {
    if (lua_isnil(lua_, shared_)) {
      lua_newtable(lua_);
      lua_replace(lua_, shared_);
    }
    lua_pushvalue(lua_, -1);
    lua_rawseti(lua_, shared_, offset);
  }

  lua_State* lua_;
  Reader reader_;
  int shared_;
};

}  // namespace

bool pack_memory(lua_State* lua, std::size_t most_bytes, std::string& bytes) {
  constexpr std::size_t empty_table = sizeof(Tag) + 2 * sizeof(Count);
  bytes.clear();
  Packer packer(lua, most_bytes, bytes);
  packer.pack_table(lua_gettop(lua), 1);
  lua_pop(lua, 1);
  if (bytes.size() == empty_table) bytes.clear();
  return packer.is_flat();
}

void push_unpacked(lua_State* lua, std::string_view bytes) {
  if (bytes.empty()) return lua_newtable(lua);
  lua_pushnil(lua);
  Unpacker(lua, bytes, lua_gettop(lua)).push_value();
  lua_replace(lua, -2);
}

}  // namespace sandpit::script::detail
