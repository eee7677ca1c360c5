#include "sandpit/core/runtime/taken_names.hpp"

#include "sandpit/core/runtime/state.hpp"

namespace sandpit::runtime {

void TakenNames::catch_up(const State& state) {
  for (std::size_t i = index_.agents; i < state.roles.size(); ++i)
    index_.first_names.insert(state.roles[i].first_name);
  const auto add_new = [this](const auto& things, std::size_t& seen) {
    for (; seen < things.size(); ++seen) index_.names.insert(things[seen].name);
  };
  add_new(state.cast.characters(), index_.agents);
  add_new(state.cast.scenery.marks, index_.marks);
  add_new(state.cast.scenery.doors, index_.doors);
  add_new(state.cast.scenery.items, index_.items);
}

bool TakenNames::has(const State& state, const std::string& name) {
  catch_up(state);
  return index_.names.contains(name);
}

std::string TakenNames::first_free(const State& state, std::string_view stem, int first) {
  catch_up(state);
  const auto is_taken = [&](int number) {
    const std::string name = cat(stem, " ", number);
    return index_.names.contains(name) || index_.first_names.contains(name);
  };
  int& lowest = index_.lowest_free.try_emplace(std::string(stem), 1).first->second;
  while (is_taken(lowest)) ++lowest;
  int number = std::max(first, lowest);
  while (is_taken(number)) ++number;
  return cat(stem, " ", number);
}

}  // namespace sandpit::runtime
