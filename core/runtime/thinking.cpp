#include <set>

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/base/portable.hpp"
#include "sandpit/core/runtime/missing_names.hpp"
#include "sandpit/core/runtime/playground.hpp"

namespace sandpit::runtime {
namespace {

/// Each mind's parts lie elsewhere on the heap, and among thousands of agents none is still in the cache.
/// Each part says where the next is, so they are fetched at falling distances.
void fetch_ahead(std::span<const bt::Mind> coming) {
  static constexpr std::size_t line_bytes = 64;
  static constexpr std::size_t most_bytes = 8 * line_bytes;
  static constexpr std::size_t most_keys = 8;
  constexpr std::array<std::size_t, 3> distances{6, 4, 2};
  if (coming.size() <= distances[0]) return;
  const auto fetch = [](const auto& items) {
    const auto* first = reinterpret_cast<const char*>(items.data());
    for (std::size_t at = 0; at < std::min(std::span(items).size_bytes(), most_bytes); at += line_bytes)
      portable::prefetch(first + at);
  };
  const auto for_each_list = [](const bt::Mind& mind, const auto& visit) {
    for (const bt::Entry& entry : std::span(mind.board).first(std::min(mind.board.size(), most_keys))) {
      if (const auto* list = std::get_if<bt::List>(&entry.value)) visit(list->items);
    }
  };
  fetch(coming[distances[0]].nodes);
  fetch(coming[distances[0]].board);
  for_each_list(coming[distances[1]], fetch);
  for_each_list(coming[distances[2]], [&fetch](const Value::Array& items) {
    for (const Value& item : std::span(items).first(std::min(items.size(), most_keys))) {
      if (item.is_array()) fetch(item.as_array());
    }
  });
}

}  // namespace

void Play::think_at(std::size_t mind_index) {
  State& state = c.state;
  const bt::Mind& mind = state.minds.minds()[mind_index];
  const agents::Character& character = *find(mind.agent);
  const auto index = static_cast<std::size_t>(&character - cast.characters().data());
  if (state.control_of(character.id) != nullptr || character.health <= 0 || state.roles[index].is_leaving)
    return;
  if (!passes_fence(character, mind)) return;
  const bt::Tree& tree = c.forest->trees[mind.tree];
  const bool is_first_of_its_tree = mind.nodes[0].visited == 0 && checked_trees_.insert(mind.tree).second;
  bt::CauseFinder finder({tree, mind, c.forest->shared_keys, state.minds.shared}, c.scratch.earlier_statuses);
  bt::Population::Context context = tree_context();
  context.observer = &finder;
  Random random(hash_combine(state.roles[index].seed, c.tick));
  state.minds.tick_one(context, mind_index, random);  // It may add characters, and so move them all.
  state.roles[index].reason.follow(finder, c.tick);
  if (is_first_of_its_tree) note_missing_names(*this, tree);
}

void Play::think() {
  const std::vector<bt::Mind>& minds = c.state.minds.minds();
  for (std::size_t i = 0; i < minds.size(); ++i) {
    fetch_ahead(std::span(minds).subspan(i));
    think_at(i);
  }
}

void Play::think_for(int agent) {
  if (const bt::Mind* mind = c.state.minds.find(agent)) think_at(mind - c.state.minds.minds().data());
}

}  // namespace sandpit::runtime
