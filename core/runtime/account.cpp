#include "sandpit/core/runtime/account.hpp"

#include <algorithm>

namespace sandpit::runtime {
namespace {

std::string name_of_agent(const State& state, int agent) {
  if (const std::optional<std::size_t> index = state.cast.index_of(agent))
    return state.cast.characters()[*index].name;
  const auto gone = std::ranges::find(state.departed, agent, &std::pair<int, std::string>::first);
  return gone != state.departed.end() ? gone->second : "one that has gone";
}

void add_deed(const State& state, const agents::Deed& deed, int agent, std::vector<sim::Incident>& all) {
  using Kind = sim::Incident::Kind;
  if (deed.by != agent && deed.to != agent) return;
  const auto add = [&](Kind kind, const char* done, const char* suffered) {
    all.push_back({kind, deed.by == agent ? cat(done, name_of_agent(state, deed.to))
                                          : cat(suffered, name_of_agent(state, deed.by))});
  };
  switch (deed.kind) {
    case agents::Deed::Kind::attack: add(Kind::blow, "Strikes ", "Is struck by "); break;
    case agents::Deed::Kind::tag: add(Kind::blow, "Tags ", "Is tagged by "); break;
    case agents::Deed::Kind::signal: all.push_back({Kind::signal, "Signals " + deed.name}); break;
    case agents::Deed::Kind::death:
      if (deed.by == nobody) {
        all.push_back({Kind::death, "Dies"});
      } else {
        add(deed.by == agent ? Kind::blow : Kind::death, "Kills ", "Is killed by ");
      }
      break;
    default: break;
  }
}

}  // namespace

sim::Picture::Notice explanation(const State& state, const bt::Forest& forest,
                                 const agents::Character& character, std::int64_t tick) {
  if (character.id == state.control.agent)
    return {cat(character.name, " does what you tell it; its tree is halted.")};
  if (state.control_of(character.id) != nullptr)
    return {cat(character.name, " does what a learner or the game tells it; its tree is halted.")};
  const Role& role = state.role_of(character);
  const bt::Mind* mind = state.minds.find(character.id);
  if (mind == nullptr)
    return {cat(
        character.name, " is ", state.state_of(character),
        role.tree.empty() ? ", and has no tree." : cat(": there is no tree called ", quote(role.tree), "."))};
  const bt::MindView view{forest.trees[mind->tree], *mind, forest.shared_keys, state.minds.shared};
  return role.reason.sentence(character.name, view, tick, ticks_per_second);
}

void explain_selection(const State& state, const bt::Forest& forest, std::int64_t tick, sim::Canvas& canvas) {
  if (const std::optional<std::size_t> index = state.cast.index_of(canvas.view().selected_agent()))
    canvas.notice(explanation(state, forest, state.cast.characters()[*index], tick));
}

std::vector<sim::Incident> incidents_of(const State& state, int agent) {
  std::vector<sim::Incident> all;
  for (const agents::Deed& deed : state.latest_deeds) add_deed(state, deed, agent, all);
  const std::optional<std::size_t> index = state.cast.index_of(agent);
  if (!index) return all;
  const agents::Character& character = state.cast.characters()[*index];
  for (const agents::Sighting& seen : character.memory.sightings()) {
    if (seen.is_agent_in_sight())
      all.push_back({sim::Incident::Kind::sighting, "Sees " + name_of_agent(state, seen.id)});
  }
  for (const agents::Signal& signal : character.signals) {
    if (signal.seconds_ago == 0)
      all.push_back({sim::Incident::Kind::signal, "Gets the signal " + signal.name});
  }
  return all;
}

}  // namespace sandpit::runtime
