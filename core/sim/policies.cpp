#include "sandpit/core/sim/policies.hpp"

#include <utility>

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/sim/world.hpp"

namespace sandpit::sim {
namespace {

int drawn_action(const std::vector<double>& probabilities, Random random) {
  double left = random.unit();
  int action = 0;
  for (; action + 1 < std::ssize(probabilities) && left >= probabilities[action]; ++action)
    left -= probabilities[action];
  return action;
}

}  // namespace

void check_fits(const Network& network, const SceneInfo& info) {
  if (!network.scene.empty() && network.scene != info.name)
    throw InputError(cat("the network is for the scene ", quote(network.scene), ", not for ", info.name));
  // One that was trained without a script's task knows only the scene's own numbers, which come first.
  const auto fits = [&info](std::size_t count, const auto& count_in) {
    return std::cmp_equal(count, count_in(info)) || std::cmp_equal(count, count_in(info.own()));
  };
  if (!fits(network.inputs(), [](const SceneInfo& one) { return one.learning.observation_size(); }))
    throw InputError(cat("the network takes ", network.inputs(), " numbers, but an agent here observes ",
                         info.learning.observation_size()));
  if (!fits(network.outputs(), [](const SceneInfo& one) { return one.action_names().size(); }))
    throw InputError(cat("the network gives ", network.outputs(), " numbers, but an agent here has ",
                         info.action_names().size(), " actions"));
}

void Policies::Entry::fields(Archive& a) {
  a("name", name);
  a("network", network);
  a("drives", drives);
  a("since", since);
}

void Policies::Decision::fields(Archive& a) {
  a("agent", agent);
  a("agent_name", agent_name);
  a("network", network);
  a("tick", tick);
  a("due", due);
  a("action", action);
  a("probabilities", probabilities);
}

void Policies::fields(Archive& a) {
  struct Lists {
    Policies& policies;
    void fields(Archive& inner) {
      inner("networks", policies.entries_);
      inner("decisions", policies.decisions_);
    }
  } lists{*this};
  if (a.is_loading()) *this = {};
  if (a.has("policies", !empty())) a("policies", lists);
}

bool Policies::apply(const Event& event, World& world, Scratch& scratch) {
  const SceneInfo& info = world.info();
  if (!info.learning) return false;
  if (const auto order = command_of<Act>(event)) {
    const std::vector<Learner> all = world.learners(scratch);
    const int action = info.action_from(order->action);
    world.act(*find_named("agent", order->agent, all), action, scratch);
    return true;
  }
  const auto edit = command_of<SetNetwork>(event);
  if (!edit) return false;
  // Scripts may yet place the agent, and a scene that has none for now may get one.
  const std::vector<Learner> all = world.learners(scratch);
  if (!edit->drives.empty() && world.scripts() == nullptr && !all.empty())
    find_named("agent", edit->drives, all);
  set(*edit, info, world.tick());
  return true;
}

void Policies::set(const SetNetwork& command, const SceneInfo& info, Tick tick) {
  std::shared_ptr<const Network> network;
  if (!command.network.is_null()) {
    Warnings given_when_read;
    network = std::make_shared<const Network>(Network::from_value(command.network, given_when_read));
    check_fits(*network, info);
  }
  std::erase_if(entries_, [&command](const Entry& old) { return old.name == command.network_name; });
  std::erase_if(decisions_, [&command](const Decision& old) { return old.network == command.network_name; });
  if (!network) return;
  if (!command.drives.empty()) release(command.drives);
  entries_.push_back({command.network_name, std::move(network), command.drives, tick});
}

void Policies::release(std::string_view agent) {
  for (Entry& entry : entries_) {
    if (agent.empty() || entry.drives == agent) entry.drives.clear();
  }
}

std::optional<int> Policies::decide(std::string_view name, const Learner& agent, const SceneInfo& info,
                                    Tick tick, std::uint64_t seed, const Observe& observe) {
  auto place = std::ranges::lower_bound(decisions_, agent.id, {}, &Decision::agent);
  const bool has_decided = place != decisions_.end() && place->agent == agent.id;
  if (has_decided && place->network == name && tick < place->due) return std::nullopt;
  if (empty())
    throw InputError(cat("the scene has no network ", quote(name), "; open its file, or give --network"));
  const Network& network = *find_named("network", name, entries_)->network;
  check_fits(network, info);  // A script may have changed what is observed.
  std::vector<float> inputs(info.learning.observation_size());
  Observation observation(inputs);
  observe(observation);
  std::vector<double> probabilities = network.probabilities(std::span(inputs).first(network.inputs()));
  const int action =
      network.samples ? drawn_action(probabilities, Random(hash_combine(hash_combine(seed, agent.id), tick)))
                      : static_cast<int>(std::ranges::max_element(probabilities) - probabilities.begin());
  if (!has_decided) place = decisions_.emplace(place);
  *place = {
      agent.id, agent.name, std::string(name), tick, tick + network.period, action, std::move(probabilities)};
  return action;
}

void Policies::before_step(World& world, Scratch& scratch) {
  // No network has asked about these agents for a whole period.
  std::erase_if(decisions_, [&world](const Decision& decision) { return decision.due < world.tick(); });
  // As in an episode, which begins once the scripts have started.
  if (empty() || world.awaits_start(scratch)) return;
  for (const Entry& entry : entries_) {
    if (!entry.drives.empty()) drive(entry, world, scratch);
  }
}

void Policies::drive(const Entry& entry, World& world, Scratch& scratch) {
  const std::vector<Learner> all = world.learners(scratch);
  const auto agent = std::ranges::find(all, entry.drives, &Learner::name);
  // By its second tick, a script has placed its agents.
  if (agent == all.end() && world.tick() == entry.since + 2)
    world.printed_.push_back(cat("Warning: the network ", quote(entry.name),
                                 " drives nobody: ", unknown_name("agent", entry.drives, names_of(all))));
  if (agent == all.end()) return;
  if (world.feedback(agent->id, scratch).must_wait) return;  // As in the episodes that trained it.
  const auto look = [&](Observation& observation) { world.observe(agent->id, observation, scratch); };
  try {
    if (const auto action = decide(entry.name, *agent, world.info(), world.tick(), world.seed_, look))
      world.act_in_scene(agent->id, *action, scratch);
  } catch (const ScriptError&) {
    throw;
  } catch (const InputError& error) {
    world.printed_.push_back(cat("Warning: ", quote(entry.drives), " is let go: ", error.what()));
    release(agent->name);
  }
}

void Policies::inspect(int agent, const SceneInfo& info, Inspection& inspection) const {
  constexpr int most_shown = 3;
  const Names actions = info.action_names();
  std::vector<Section> sections;
  for (const Decision& decision : decisions_) {
    if (agent >= 0 ? decision.agent != agent : std::ssize(sections) == most_shown) continue;
    Section& section = sections.emplace_back(
        Section{cat("Policy of ", decision.agent_name),
                cat("What the network ", quote(decision.network), " made of tick ", decision.tick, ".")});
    for (std::size_t i = 0; i < std::min(actions.size(), decision.probabilities.size()); ++i)
      section.shares.push_back({actions[i], decision.probabilities[i], std::cmp_equal(i, decision.action)});
  }
  inspection.sections.insert(inspection.sections.begin(), sections.begin(), sections.end());
}

}  // namespace sandpit::sim
