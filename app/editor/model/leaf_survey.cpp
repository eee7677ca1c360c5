#include "app/editor/model/leaf_survey.hpp"

#include <bit>

#include "sandpit/core/base/stopwatch.hpp"

namespace sandpit::app::editor {

bool LeafSurvey::survey(sim::Timeline& timeline, int agent, sim::Tick last) {
  constexpr std::uint64_t most_samples = 1024;
  constexpr double slice_seconds = 0.02;
  if (std::exchange(agent_, agent) != agent) leaves_.clear();
  if (agent < 0 || timeline.world().forest() == nullptr) return true;
  // A power of two, so that the samples of a recording that grows stay of use.
  const auto stride = static_cast<sim::Tick>(std::bit_ceil(last / most_samples + 1));
  std::erase_if(leaves_, [stride](const auto& sample) { return sample.first % stride != 0; });
  std::vector<sim::Tick> missing;
  for (sim::Tick tick = leaves_.empty() ? 0 : leaves_.rbegin()->first + stride; tick <= last; tick += stride)
    missing.push_back(tick);
  const auto look = [this](const sim::World& world) {
    const bt::Mind* mind = world.population() != nullptr ? world.population()->find(agent_) : nullptr;
    const bool has_leaf = mind != nullptr && mind->leaf >= 0;
    leaves_[world.tick()] = has_leaf ? world.forest()->trees[mind->tree].origins[mind->leaf]->label() : "";
  };
  const Stopwatch watch;
  const bool is_whole = timeline.revisit(missing, look, [&watch] { return watch.seconds() > slice_seconds; });
  end_ = is_whole ? last + 1 : leaves_.rbegin()->first + 1;
  return is_whole;
}

std::vector<LeafLog::Span> LeafSurvey::spans() const {
  std::vector<LeafLog::Span> all;
  for (const auto& [tick, leaf] : leaves_) {
    if (all.empty() || all.back().leaf != leaf) all.push_back({tick, leaf});
  }
  if (!all.empty()) all.push_back({end_});
  return all;
}

}  // namespace sandpit::app::editor
