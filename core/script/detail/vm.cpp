#include "sandpit/core/script/detail/vm.hpp"

#include <cstdlib>

namespace sandpit::script::detail {

void* Budget::allocate(void* budget, void* block, std::size_t old_size, std::size_t size) {
  // Lua collects all its garbage at each refusal and asks again, which near the limit could go on for ever.
  constexpr int most_refusals = 16;
  constexpr std::size_t text_header = 32;
  Budget& own = *static_cast<Budget*>(budget);
  const bool is_new_text = block == nullptr && old_size == LUA_TSTRING;
  if (block == nullptr) old_size = 0;  // It was the kind of object.
  if (size == 0) {
    own.bytes_ -= old_size;
    std::free(block);
    return nullptr;
  }
  if (size > old_size) {
    const bool is_too_much = size - old_size > most_bytes - own.bytes_;
    const bool is_too_long = is_new_text && size > longest_text + text_header;
    if (is_too_much || is_too_long || own.refusals_ > most_refusals) {
      ++own.refusals_;
      return nullptr;
    }
  }
  if (is_new_text) own.longest_ = std::max(own.longest_, size);
  void* moved = std::realloc(block, size);
  if (moved != nullptr) own.bytes_ += size - old_size;
  return moved;
}

std::string Budget::memory_message() {
  return cat("the script has run out of memory: it may use ", most_bytes >> 20, " MiB, and ",
             longest_text >> 10, " KiB for one text");
}

void Budget::charge(std::int64_t instructions) {
  left_ =
      std::max<std::int64_t>(left_ - std::clamp<std::int64_t>(instructions, 0, instructions_a_call + 1), -1);
  if (left_ >= 0) return;
  throw InputError(cat("the script has used up its budget of ", instructions_a_call / 1'000'000,
                       " million instructions for one call; is there an endless loop?"));
}

std::optional<int> Vm::script_of(const lua_Debug& function) const {
  // The chunks of scripts are named "@" and the script's name.
  const std::string_view source(function.source, function.srclen);
  const auto found = std::ranges::find(scripts, source.substr(1));
  if (!source.starts_with('@') || found == scripts.end()) return std::nullopt;
  return static_cast<int>(found - scripts.begin());
}

int Vm::keep_function(lua_State* lua, int index) {
  lua_Debug about;
  lua_pushvalue(lua, index);
  lua_getinfo(lua, ">S", &about);
  lua_pushvalue(lua, index);
  functions.push_back({luaL_ref(lua, LUA_REGISTRYINDEX),
                       {script_of(about).value_or(0), std::max(about.linedefined, 1)},
                       about.lastlinedefined});
  return static_cast<int>(functions.size()) - 1;
}

}  // namespace sandpit::script::detail
