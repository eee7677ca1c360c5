#include "sandpit/core/script/detail/memories.hpp"

#include "sandpit/core/script/detail/packing.hpp"
#include "sandpit/core/script/detail/source.hpp"
#include "sandpit/core/script/machine.hpp"

namespace sandpit::script::detail {
namespace {

/// In the Vm's table of memories. From 1, so that Lua can keep them in an array.
int slot_of(int agent) { return agent - the_world + 1; }

/// Lua does not say where a value was stored, so this goes by the lines that name its key. Of those it takes
/// the nearest to where the value was made, or else to the function that asked for the memory.
Place place_of_store(const Vm& vm, const PackingError& error, const Function& user) {
  const Place near = error.maker.value_or(user.place);
  const auto distance_to = [&](Place place) {
    const bool is_in_user = place >= user.place && place <= Place{user.place.script, user.last_line};
    return std::tuple(place.script != near.script, !error.maker && !is_in_user,
                      std::abs(place.line - near.line));
  };
  for (const std::string& key : error.path) {
    if (!key.starts_with('.')) continue;
    std::vector<Place> places;
    for (int script = 0; script < std::ssize(vm.sources); ++script) {
      for (const int line : lines_storing(vm.sources[script], key.substr(1)))
        places.push_back({script, line});
    }
    if (!places.empty()) return std::ranges::min(places, {}, distance_to);
  }
  return near;
}

std::string path_text(const PackingError& error, int agent) {
  constexpr std::size_t most_keys = 6;
  std::string text = agent == the_world ? "world.memory" : "agent.memory";
  for (std::size_t i = 1; i <= std::min(error.path.size(), most_keys); ++i)
    text += error.path[error.path.size() - i];
  return error.path.size() > most_keys ? text + "…" : text;
}

/// Whether `bytes` are what the memory's own come to when nothing is changed. They differ once a constant has
/// been renamed.
bool is_repacking_of(lua_State* lua, const Data& memory, std::size_t most_bytes, std::string_view bytes) {
  std::string repacked;
  push_unpacked(lua, memory.bytes());
  pack_memory(lua, most_bytes, repacked);
  return repacked == bytes;
}

void keep_memory(lua_State* lua, const OpenMemory& memory, std::string& bytes) {
  // So that reusable tables take at most a small part of the heap.
  constexpr std::size_t most_reused_bytes = 256;
  constexpr int most_reused_tables = 16'384;
  Vm& vm = Vm::of(lua);
  const Data* before = vm.host->memory_of(memory.agent);
  if (before == nullptr) return;  // The agent has gone.
  const Function& user = vm.functions[memory.user];
  const std::size_t most_bytes =
      memory.agent == the_world ? Machine::most_world_bytes : Machine::most_agent_bytes;
  vm.agent = memory.agent;
  vm.blamed = user.place;
  lua_rawgeti(lua, -1, slot_of(memory.agent));
  try {
    const bool is_flat = pack_memory(lua, most_bytes, bytes);
    MemoryTable& table = vm.memory_tables[slot_of(memory.agent)];
    // One that has been assigned may be another's too.
    table.is_reusable = is_flat && !vm.has_replaced_memory && bytes.size() <= most_reused_bytes &&
                        slot_of(memory.agent) <= most_reused_tables;
    if (table.is_reusable) table.bytes = bytes;
  } catch (const PackingError& error) {
    vm.blamed = place_of_store(vm, error, user);
    throw InputError(cat(path_text(error, memory.agent), ": ", error.what()));
  }
  if (bytes == before->bytes()) return;
  if (vm.host->may_change()) return vm.host->keep_memory(memory.agent, bytes);
  if (!is_repacking_of(lua, *before, most_bytes, bytes))
    throw InputError("a metric or a layer only looks, so it cannot change a memory");
}

}  // namespace

void close_memories(lua_State* lua) {
  Vm& vm = Vm::of(lua);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, vm.memories);
  for (const OpenMemory& memory : vm.open) {
    MemoryTable& table = vm.memory_tables[slot_of(memory.agent)];
    table.is_open = false;
    if (table.is_reusable) continue;
    lua_pushnil(lua);
    lua_rawseti(lua, -2, slot_of(memory.agent));
  }
  lua_pop(lua, 1);
  vm.open.clear();
  vm.has_replaced_memory = false;
}

void push_memory(lua_State* lua, int agent) {
  constexpr int bytes_an_instruction = 2;
  Vm& vm = Vm::of(lua);
  const int slot = slot_of(agent);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, vm.memories);
  const bool is_open = slot < std::ssize(vm.memory_tables) && vm.memory_tables[slot].is_open;
  if (is_open) {
    lua_rawgeti(lua, -1, slot);
    return lua_replace(lua, -2);
  }
  const Data* kept = vm.host->memory_of(agent);
  if (kept == nullptr) throw InputError("that agent is gone; test its field exists first");
  vm.budget.charge(std::ssize(kept->bytes()) / bytes_an_instruction);
  if (slot >= std::ssize(vm.memory_tables)) vm.memory_tables.resize(slot + 1);
  MemoryTable& table = vm.memory_tables[slot];
  if (std::exchange(table.is_reusable, false) && table.bytes == kept->bytes()) {
    lua_rawgeti(lua, -1, slot);
    vm.heap.count_as_new(lua, -1);
  } else {
    push_unpacked(lua, kept->bytes());
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, slot);
  }
  table.is_open = true;
  vm.open.push_back({agent, vm.running});
  lua_replace(lua, -2);
}

void replace_memory(lua_State* lua, int agent) {
  push_memory(lua, agent);  // Which opens it.
  Vm& vm = Vm::of(lua);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, vm.memories);
  lua_pushvalue(lua, -3);
  lua_rawseti(lua, -2, slot_of(agent));
  lua_pop(lua, 3);
  vm.has_replaced_memory = true;
}

void keep_memories(lua_State* lua) {
  Vm& vm = Vm::of(lua);
  std::string bytes;
  lua_rawgeti(lua, LUA_REGISTRYINDEX, vm.memories);
  for (const OpenMemory& memory : vm.open) keep_memory(lua, memory, bytes);
}

}  // namespace sandpit::script::detail
