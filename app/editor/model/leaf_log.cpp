#include "app/editor/model/leaf_log.hpp"

#include <unordered_set>

namespace sandpit::app::editor {
namespace {

// The oldest go first, so that memory stays flat.
constexpr std::size_t most_spans_each = 600;
constexpr std::size_t most_gone_agents = 500;

}  // namespace

void LeafLog::record(const sim::World& world) {
  const sim::Tick tick = world.tick();
  if (world.population() == nullptr || (tick >= first_ && tick <= last_)) return;
  if (tick != last_ + 1) {
    tracks_.clear();
    first_ = tick;
  }
  last_ = tick;
  const std::vector<bt::Mind>& minds = world.population()->minds();
  for (const bt::Mind& mind : minds) {
    if (mind.leaf < 0) continue;
    const std::string& leaf = world.forest()->trees[mind.tree].origins[mind.leaf]->label();
    Track& track = tracks_[mind.agent];
    track.last = tick;
    if (track.spans.empty() || track.spans.back().leaf != leaf) track.spans.push_back({tick, leaf});
    if (track.spans.size() > most_spans_each) track.spans.pop_front();
  }
  for (auto track = tracks_.begin(); tracks_.size() > minds.size() + most_gone_agents;) {
    track = track->second.last < tick ? tracks_.erase(track) : std::next(track);
  }
}

void LeafLog::forget_after(sim::Tick tick) {
  last_ = std::min(last_, tick);
  first_ = std::min(first_, last_);
  for (auto& [agent, track] : tracks_) {
    while (!track.spans.empty() && track.spans.back().from > tick) track.spans.pop_back();
    track.last = std::min(track.last, tick);
  }
}

std::vector<LeafLog::Span> LeafLog::spans_of(int agent, const sim::World& world) const {
  const auto found = tracks_.find(agent);
  if (found == tracks_.end()) return {};
  std::vector<Span> spans(found->second.spans.begin(), found->second.spans.end());
  std::unordered_set<std::string_view> labels;
  for (const bt::Tree& tree : world.forest()->trees) {
    for (const bt::Node* node : tree.origins) labels.insert(node->label());
  }
  for (Span& span : spans) {
    if (!labels.contains(span.leaf)) span.leaf.clear();
  }
  spans.push_back({found->second.last + 1});
  return spans;
}

}  // namespace sandpit::app::editor
