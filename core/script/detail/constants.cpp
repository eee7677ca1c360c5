#include "sandpit/core/script/detail/constants.hpp"

#include <set>
#include <unordered_map>

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/script/detail/metatables.hpp"
#include "sandpit/core/script/detail/tables.hpp"

namespace sandpit::script::detail {
namespace {

/// Goes breadth first and in the order of the keys, so that each load finds the same names.
class ConstantFinder {
 public:
  explicit ConstantFinder(lua_State* lua) : lua_(lua) {
    for (int* table : {&found_, &names_, &by_name_, &functions_}) {
      lua_newtable(lua);
      *table = lua_gettop(lua);
    }
  }

  /// Pops a value. One that is known already only gets that name too.
  void reach(std::string name) {
    constexpr std::size_t longest_name = 100;
    const int value = lua_gettop(lua_);
    if (lua_istable(lua_, value) || lua_isfunction(lua_, value)) {
      if (name.size() > longest_name) name = "#" + hex_text(hash_bytes(name.data(), name.size()));
      // Locals in different places may have one name.
      if (const int earlier = uses_[name]++; earlier > 0) name += cat("#", earlier + 1);
      remember(value, name);
    }
    lua_settop(lua_, value - 1);
  }

  void explore() {
    while (explored_ < count_) {
      const bool is_table = lua_rawgeti(lua_, found_, ++explored_) == LUA_TTABLE;
      const int value = lua_gettop(lua_);
      is_table ? enter_table(value) : enter_function(value);
      lua_settop(lua_, value - 1);
    }
  }

  /// Leaves the list of functions on the top of the stack.
  void finish() {
    for (int i = 1; i <= count_; ++i) {
      if (lua_rawgeti(lua_, found_, i) == LUA_TTABLE) make_constant(lua_, -1);
      lua_pop(lua_, 1);
    }
    lua_replace(lua_, found_);
    Vm::of(lua_).constants_by_name = luaL_ref(lua_, LUA_REGISTRYINDEX);
    Vm::of(lua_).constant_names = luaL_ref(lua_, LUA_REGISTRYINDEX);
  }

 private:
  void remember(int value, std::string_view name) {
    push_text(lua_, name);
    lua_pushvalue(lua_, value);
    lua_rawset(lua_, by_name_);
    lua_pushvalue(lua_, value);
    if (lua_rawget(lua_, names_) != LUA_TNIL) return;
    lua_pushvalue(lua_, value);
    push_text(lua_, name);
    lua_rawset(lua_, names_);
    lua_pushvalue(lua_, value);
    lua_rawseti(lua_, found_, ++count_);
  }

  void enter_table(int table) {
    lua_pushvalue(lua_, table);
    lua_rawget(lua_, names_);
    const std::string name(text_at(lua_, -1));
    const bool are_globals = explored_ == 1;
    const std::vector<Key> keys = push_sorted_keys(lua_, table);
    const int list = lua_gettop(lua_);
    for (const Key& key : keys) {
      lua_rawgeti(lua_, list, key.place);
      reach(name + ":key");
      lua_rawgeti(lua_, list, key.place);
      const int type = lua_rawget(lua_, table);
      if (type == LUA_TTABLE || type == LUA_TFUNCTION)
        reach(are_globals && key.kind == Key::Kind::text ? std::string(key.text) : name + key.as_index());
      lua_settop(lua_, list);
    }
    if (push_given_metatable(lua_, table)) reach(name + ":metatable");
  }

  void enter_function(int function) {
    lua_Debug about;
    lua_pushvalue(lua_, function);
    lua_getinfo(lua_, ">Su", &about);
    if (!Vm::of(lua_).script_of(about)) return refuse_iterator(function);
    lua_pushvalue(lua_, function);
    lua_rawseti(lua_, functions_, static_cast<lua_Integer>(lua_rawlen(lua_, functions_)) + 1);
    for (int upvalue = 1; upvalue <= about.nups; ++upvalue) {
      if (locals_.insert(lua_upvalueid(lua_, function, upvalue)).second)
        reach(lua_getupvalue(lua_, function, upvalue));
    }
  }

  /// The sandbox's iterators keep their place, and have what they go through as their first upvalue.
  void refuse_iterator(int function) const {
    const bool has_upvalue =
        lua_iscfunction(lua_, function) != 0 && lua_getupvalue(lua_, function, 1) != nullptr;
    if (has_upvalue && (lua_istable(lua_, -1) || lua_type(lua_, -1) == LUA_TSTRING))
      throw InputError(
          "an iterator, such as that of pairs or gmatch, cannot be kept once the script has loaded");
  }

  lua_State* lua_;
  // Places on the stack.
  int found_ = 0;
  int names_ = 0;
  int by_name_ = 0;
  int functions_ = 0;

  int count_ = 0;
  int explored_ = 0;
  std::unordered_map<std::string, int> uses_;
  std::set<void*> locals_;
};

}  // namespace

void freeze_constants(lua_State* lua) {
  luaL_checkstack(lua, LUA_MINSTACK * 2, nullptr);
  const int roots = lua_gettop(lua);
  const int globals = roots - 1;
  ConstantFinder finder(lua);
  lua_pushvalue(lua, globals);
  finder.reach("_G");
  for (int i = 1; lua_rawgeti(lua, roots, i) != LUA_TNIL; ++i) finder.reach("(declared)");
  lua_pop(lua, 1);
  finder.explore();
  finder.finish();
  lua_replace(lua, globals);
  lua_settop(lua, globals);
}

std::string_view constant_name(lua_State* lua, int index) {
  const Vm& vm = Vm::of(lua);
  if (vm.constant_names == LUA_NOREF) return {};
  index = lua_absindex(lua, index);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, vm.constant_names);
  lua_pushvalue(lua, index);
  const std::string_view name = lua_rawget(lua, -2) == LUA_TSTRING ? text_at(lua, -1) : std::string_view();
  lua_pop(lua, 2);
  return name;
}

bool push_constant(lua_State* lua, std::string_view name) {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, Vm::of(lua).constants_by_name);
  push_text(lua, name);
  const bool is_there = lua_rawget(lua, -2) != LUA_TNIL;
  lua_remove(lua, -2);
  return is_there;
}

}  // namespace sandpit::script::detail
