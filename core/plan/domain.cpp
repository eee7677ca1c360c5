#include "sandpit/core/plan/domain.hpp"

#include <algorithm>

namespace sandpit::plan {
namespace {

/// For each fact, the range of all the values that it might ever take.
class Reach {
 public:
  Reach(const Domain& domain, const Facts& facts, std::span<const Cost> costs)
      : lowest_(facts), highest_(facts) {
    std::vector<bool> is_applied(domain.operators.size());
    const auto can_hold = [this](const Condition& need) { return includes(need); };
    for (bool has_grown = true; has_grown;) {
      has_grown = false;
      for (std::size_t i = 0; i < is_applied.size(); ++i) {
        if (is_applied[i] || costs[i] == never || !std::ranges::all_of(domain.operators[i].needs, can_hold))
          continue;
        for (const Effect& effect : domain.operators[i].gives) widen(effect);
        is_applied[i] = true;
        has_grown = true;
      }
    }
  }

  bool includes(const Condition& condition) const {
    return highest_[condition.fact] >= condition.least && lowest_[condition.fact] <= condition.most;
  }
  /// Whether the effect would bring in a condition that is not included.
  bool would_help(const Effect& effect, const Condition& condition) const {
    if (effect.fact != condition.fact) return false;
    if (!effect.adds) return condition.holds_for(effect.value);
    return highest_[effect.fact] < condition.least ? effect.value > 0 : effect.value < 0;
  }

 private:
  void widen(const Effect& effect) {
    if (effect.adds && effect.value == 0) return;
    const int farthest = !effect.adds ? effect.value : effect.value > 0 ? largest_count : -largest_count;
    lowest_[effect.fact] = std::min(lowest_[effect.fact], farthest);
    highest_[effect.fact] = std::max(highest_[effect.fact], farthest);
  }

  Facts lowest_;
  Facts highest_;
};

}  // namespace

bool all_hold(const Conditions& conditions, const Facts& facts) {
  return std::ranges::all_of(conditions,
                             [&facts](const Condition& one) { return one.holds_for(facts[one.fact]); });
}

void apply(const Operator& action, Facts& facts) {
  for (const Effect& effect : action.gives)
    facts[effect.fact] = static_cast<int>(
        std::clamp<std::int64_t>(effect.after(facts[effect.fact]), -largest_count, largest_count));
}

Obstacles find_obstacles(const Domain& domain, const Conditions& goal, const Facts& facts,
                         std::span<const Cost> costs) {
  const Reach reach(domain, facts, costs);
  Conditions lacking;
  const auto note_lacking = [&](const Conditions& conditions) {
    for (const Condition& one : conditions) {
      if (!reach.includes(one) && std::ranges::find(lacking, one) == lacking.end()) lacking.push_back(one);
    }
  };
  note_lacking(goal);
  Obstacles found{lacking};
  for (std::size_t next = 0; next < lacking.size();) {
    const Condition wanted = lacking[next++];
    const auto gives_it = [&](const Effect& effect) { return reach.would_help(effect, wanted); };
    bool has_giver = false;
    for (std::size_t i = 0; i < costs.size(); ++i) {
      if (costs[i] == never || std::ranges::none_of(domain.operators[i].gives, gives_it)) continue;
      has_giver = true;
      note_lacking(domain.operators[i].needs);
    }
    if (!has_giver) found.causes.push_back(wanted);
  }
  return found;
}

}  // namespace sandpit::plan
