#include "app/editor/model/activity_log.hpp"

#include <algorithm>
#include <bit>
#include <ranges>
#include <unordered_map>

#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/bt/branches.hpp"
#include "sandpit/core/bt/edit.hpp"
#include "sandpit/core/bt/utility.hpp"

namespace sandpit::app::editor {
namespace {

/// Of each list. Past it the oldest half goes, so that memory stays flat.
constexpr std::size_t most_stretches = 40'000;
/// Besides the watched ones, so that going back to an agent needs no replay.
constexpr std::size_t most_tracks_kept = 16;

template <class Item>
void append(std::vector<Item>& all, const Item& item) {
  if (all.size() == most_stretches) all.erase(all.begin(), all.begin() + most_stretches / 2);
  all.push_back(item);
}

/// Lengthens the last one instead, if it leads up to `item` and `is_alike`.
template <class Item>
void extend(std::vector<Item>& all, const Item& item, bool is_alike = true) {
  if (!all.empty() && all.back().end >= item.from && all.back().text == item.text && is_alike) {
    all.back().end = item.end;
  } else {
    append(all, item);
  }
}

template <class Item>
void cut_at(std::vector<Item>& all, sim::Tick tick) {
  std::erase_if(all, [tick](const Item& item) { return item.from >= tick; });
  for (Item& item : all) item.end = std::min(item.end, tick);
}

const bt::Datum* datum_of(const sim::World& world, const Watch::Key& key) {
  const auto find = [&key](const bt::Keys& keys, const bt::Blackboard& board) -> const bt::Datum* {
    const auto found = std::ranges::find(keys, key.name, &bt::KeySpec::name);
    return found == keys.end() ? nullptr : &board[found - keys.begin()].value;
  };
  if (key.agent < 0) return find(world.forest()->shared_keys, world.population()->shared);
  const bt::Mind* mind = world.population()->find(key.agent);
  return mind == nullptr ? nullptr : find(world.forest()->trees[mind->tree].keys, mind->board);
}

/// With its number, if others have that name too.
std::string agent_name(const sim::World& world, sim::Scratch& scratch, int agent) {
  std::string name;
  world.visit_agents(scratch, [&](const sim::Agent& one) {
    if (one.id == agent) name = one.name;
  });
  int namesakes = 0;
  world.visit_agents(scratch,
                     [&](const sim::Agent& one) { namesakes += static_cast<int>(one.name == name); });
  return namesakes > 1 ? cat(name, " ", agent) : name;
}

bool has_minds(const sim::World& world) { return world.forest() != nullptr && world.population() != nullptr; }

}  // namespace

sim::Tick first_changed_tick(const sim::Document& a, const sim::Document& b) {
  const auto start_of = [](const sim::Setup& setup) {
    return std::tie(setup.tape, setup.seed, setup.params, setup.map, setup.trees, setup.scripts,
                    setup.script_params);
  };
  if (start_of(a.setup) != start_of(b.setup)) return 0;
  const auto [in_a, in_b] = std::ranges::mismatch(a.events, b.events);
  return std::min(in_a == a.events.end() ? sim::max_tick : (*in_a)->tick,
                  in_b == b.events.end() ? sim::max_tick : (*in_b)->tick);
}

void ActivityLog::watch(Watch wanted) {
  watch_ = std::move(wanted);
  if (agents_.size() > watch_.agents.size() + most_tracks_kept)
    std::erase_if(agents_,
                  [this](const auto& one) { return std::ranges::count(watch_.agents, one.first) == 0; });
  std::erase_if(keys_, [this](const auto& one) { return std::ranges::count(watch_.keys, one.first) == 0; });
  for (const int agent : watch_.agents) agents_[agent].lane.agent = agent;
  for (const Watch::Key& key : watch_.keys) keys_.try_emplace(key);
}

void ActivityLog::hear(const sim::World& world) {
  if (!timeline_.document().setup.tape) record(world, world.tick(), world.tick() + 1);
}

void ActivityLog::forget_all() { forget_from(0); }

sim::Tick ActivityLog::first_missing() const {
  sim::Tick first = sim::max_tick;
  for (const int agent : watch_.agents) first = std::min(first, agents_.at(agent).next);
  for (const auto& [key, track] : keys_) first = std::min(first, track.next);
  return first;
}

void ActivityLog::follow_document() {
  // Giving up a saved state that the events do not lead to changes the run, but no event.
  const bool has_new_start = timeline_.first_tick() < first_tick_;
  first_tick_ = timeline_.first_tick();
  const sim::Tick changed = has_new_start ? 0 : first_changed_tick(document_, timeline_.document());
  if (changed == sim::max_tick) return;
  document_ = timeline_.document();
  forget_from(changed);
}

void ActivityLog::forget_from(sim::Tick tick) {
  for (auto& [agent, track] : agents_) {
    track.next = std::min(track.next, tick);
    cut_at(track.lane.branches, tick);
    cut_at(track.lane.marks, tick);
    for (auto& [node, runs] : track.runs) cut_at(runs, tick);
  }
  for (auto& [key, track] : keys_) {
    track.next = std::min(track.next, tick);
    cut_at(track.samples, tick);
  }
}

void ActivityLog::catch_up(sim::Tick last, const sim::Interrupt& interrupt) {
  constexpr double slice_seconds = 0.015;
  constexpr std::uint64_t most_samples = 8192;
  constexpr sim::Tick largest_batch = 1 << 16;
  follow_document();
  hear(timeline_.world());  // After an edit, that is all that it lacks.
  if (!lags(last)) return;
  const bool is_recording = timeline_.document().setup.tape != nullptr;
  const auto stride = static_cast<sim::Tick>(is_recording ? std::bit_ceil(last / most_samples + 1) : 1);
  std::vector<sim::Tick> ticks;
  for (sim::Tick tick = std::max(first_missing(), timeline_.first_tick());
       std::ssize(ticks) < batch_ticks_ && (tick <= last || ticks.empty()); tick += stride)
    ticks.push_back(tick);
  const Stopwatch watch;
  const bool is_whole = timeline_.revisit(
      ticks, [this, stride](const sim::World& world) { record(world, 0, world.tick() + stride); },
      [&] { return watch.seconds() > 2 * slice_seconds || interrupt(); });
  if (watch.seconds() > slice_seconds) {
    batch_ticks_ = std::max<sim::Tick>(batch_ticks_ / 2, 1);
  } else if (is_whole && std::ssize(ticks) == batch_ticks_) {
    batch_ticks_ = std::min(2 * batch_ticks_, largest_batch);
  }
}

void ActivityLog::record(const sim::World& world, sim::Tick first, sim::Tick end) {
  const auto lacks_it = [&](sim::Tick next) { return next >= first && next <= world.tick(); };
  for (const int agent : watch_.agents) {
    AgentTrack& track = agents_.at(agent);
    if (!lacks_it(track.next)) continue;
    if (has_minds(world)) record_agent(world, end, track);
    track.next = end;
  }
  for (auto& [key, track] : keys_) {
    if (!lacks_it(track.next)) continue;
    if (has_minds(world)) record_key(world, end, key, track);
    track.next = end;
  }
}

void ActivityLog::record_agent(const sim::World& world, sim::Tick end, AgentTrack& track) {
  Lane& lane = track.lane;
  const sim::Tick tick = world.tick();
  for (const sim::Incident& incident : world.incidents(lane.agent, timeline_.scratch()))
    add_mark(lane, incident, tick, end);
  const Fault* fault = world.fault();
  if (fault != nullptr && fault->tick == tick && (fault->agent < 0 || fault->agent == lane.agent))
    add_mark(lane, {sim::Incident::Kind::error, "Error in " + fault->text()}, tick, end);
  const bt::Mind* mind = world.population()->find(lane.agent);
  if (mind == nullptr) return;
  if (lane.name.empty() && lane.branches.empty())
    lane.name = agent_name(world, timeline_.scratch(), lane.agent);
  const bt::Tree& tree = world.forest()->trees[mind->tree];
  const std::vector<int> branches = bt::branches_to(tree, bt::active_step(tree, *mind));
  if (!branches.empty())
    extend(lane.branches, {{tick, end, kept(bt::label_of(tree, branches.back()))}, branches.back()});
  record_nodes(world, *mind, end, track);
}

void ActivityLog::record_nodes(const sim::World& world, const bt::Mind& mind, sim::Tick end,
                               AgentTrack& track) {
  const bt::Tree& tree = world.forest()->trees[mind.tree];
  const std::vector<const std::string*>& keys = node_keys(*world.forest(), mind.tree);
  const bt::Stamp now = bt::stamp_of(world.tick());
  for (std::vector<int> open{0}; !open.empty();) {
    const int step = open.back();
    open.pop_back();
    const bt::NodeState& node = mind.nodes[step];
    if (node.visited != now) continue;
    if (node.status == bt::Status::running || node.status == bt::Status::success)
      extend(track.runs[keys[step]], {world.tick(), end});
    if (node.did(bt::NodeState::erred, now)) {
      const auto error = std::ranges::find(mind.errors, step, &std::pair<int, std::string>::first);
      const std::string text = cat(bt::label_of(tree, step), " has an error",
                                   error != mind.errors.end() ? ": " + error->second : "");
      add_mark(track.lane, {sim::Incident::Kind::error, text}, world.tick(), end);
    }
    for (int child = 0; child < tree.steps[step].child_count; ++child)
      open.push_back(tree.steps[step].first_child + child);
  }
}

void ActivityLog::record_key(const sim::World& world, sim::Tick end, const Watch::Key& key, KeyTrack& track) {
  if (key.is_score()) return record_score(world, end, key, track);
  const bt::Datum* datum = datum_of(world, key);
  if (datum == nullptr || bt::type_of(*datum) == bt::DatumType::any) return;
  KeyPlot::Sample sample{{world.tick(), end}};
  if (const auto* text = std::get_if<std::string>(datum)) {
    sample.text = kept(*text);
  } else if (const auto* agent = std::get_if<bt::AgentId>(datum)) {
    const std::string name = agent_name(world, timeline_.scratch(), agent->id);
    sample.text = kept(name.empty() ? cat("agent ", agent->id) : name);
  } else if (const auto* point = std::get_if<Vec2>(datum)) {
    sample.first = point->x;
    sample.second = point->y;
  } else if (const auto* list = std::get_if<bt::List>(datum)) {
    sample.first = static_cast<double>(list->items.size());
  } else {
    sample.first = bt::as_number(*datum);
  }
  const bool is_alike = !track.samples.empty() && track.samples.back().first == sample.first &&
                        track.samples.back().second == sample.second;
  extend(track.samples, sample, is_alike);
}

void ActivityLog::record_score(const sim::World& world, sim::Tick end, const Watch::Key& key,
                               KeyTrack& track) {
  constexpr double thousandths = 1000;  // Finer changes would not show, and would fill the track.
  const bt::Mind* mind = world.population()->find(key.agent);
  if (mind == nullptr) return;
  const bt::Forest& forest = *world.forest();
  const bt::MindView view{forest.trees[mind->tree], *mind, forest.shared_keys, world.population()->shared};
  const std::vector<const std::string*>& paths = node_keys(forest, mind->tree);
  const std::string* path = kept(key.option);
  for (int step = 1; step < std::ssize(paths); ++step) {
    const bool was_weighed =
        paths[step] == path && mind->nodes[view.tree.parents[step]].visited == bt::stamp_of(world.tick());
    const std::optional<double> score = was_weighed ? bt::score_of(view, step) : std::nullopt;
    if (!score) continue;
    const KeyPlot::Sample sample{{world.tick(), end}, std::round(*score * thousandths) / thousandths};
    return extend(track.samples, sample,
                  !track.samples.empty() && track.samples.back().first == sample.first);
  }
}

void ActivityLog::add_mark(Lane& lane, const sim::Incident& incident, sim::Tick tick, sim::Tick end) {
  constexpr std::size_t most_at_once = 64;  // Of those that last, such as enemies in sight.
  const std::string* text = kept(incident.text);
  for (Lane::Mark& mark : lane.marks | std::views::reverse | std::views::take(most_at_once)) {
    if (mark.text != text || mark.end < tick) continue;
    mark.end = end;
    return;
  }
  append(lane.marks, {{tick, end, text}, incident.kind});
}

const std::vector<const std::string*>& ActivityLog::node_keys(const bt::Forest& forest, int tree) {
  NodeKeys& keys = node_keys_[tree];
  const bt::Tree& compiled = forest.trees[tree];
  if (keys.source == compiled.source) return keys.of_steps;
  std::unordered_map<const bt::Node*, const std::string*> of_nodes;
  bt::for_each_node(*compiled.source, [&](const bt::Node& node, const std::string& path) {
    of_nodes.emplace(&node, kept(forest.names[tree] + path));
  });
  keys = {compiled.source};
  for (const bt::Node* node : compiled.origins) keys.of_steps.push_back(of_nodes[node]);
  return keys.of_steps;
}

const std::string* ActivityLog::kept(std::string_view text) {
  const auto known = texts_->find(text);
  return known != texts_->end() ? &*known : &*texts_->emplace(text).first;
}

Activity ActivityLog::activity(sim::Tick last) {
  follow_document();
  Activity shown{.texts = texts_};
  if (lags(last)) shown.filled_to = first_missing();
  for (const int agent : watch_.agents) {
    Lane& lane = agents_.at(agent).lane;
    const std::string name = agent_name(timeline_.world(), timeline_.scratch(), agent);
    if (!name.empty()) lane.name = name;
    shown.lanes.push_back(lane);
  }
  for (const Watch::Key& key : watch_.keys) shown.plots.push_back({key, keys_.at(key).samples});
  if (watch_.agents.empty() || watch_.node.empty()) return shown;
  const std::vector<Stretch>& runs = agents_.at(watch_.agents.front()).runs[kept(watch_.node)];
  const auto later = std::ranges::upper_bound(runs, timeline_.tick(), {}, &Stretch::from);
  if (later != runs.begin()) shown.last_run = std::min(later[-1].end - 1, timeline_.tick());
  return shown;
}

}  // namespace sandpit::app::editor
