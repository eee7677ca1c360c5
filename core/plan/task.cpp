#include "sandpit/core/plan/task.hpp"

#include <algorithm>
#include <queue>

namespace sandpit::plan {
namespace {

constexpr int flags_in_a_pattern = 15;
constexpr int flags_in_a_word = 4 * flags_in_a_pattern;  // So that no pattern lies across two.
constexpr int left_out = -1;

/// A move as one pattern sees it.
struct Projected {
  std::size_t move;
  Task::Bits needs;
  Task::Bits gives;
};

/// Dijkstra's search, backward from every setting that meets the goal.
std::vector<Cost> costs_to_goal(Word settings, Task::Bits goal, const std::vector<Projected>& moves,
                                const std::vector<Cost>& costs) {
  std::vector<Cost> least(settings, never);
  using Reached = std::pair<Cost, Word>;
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> open;
  const auto reach = [&](Word setting, Cost cost) {
    if (cost >= least[setting]) return;
    least[setting] = cost;
    open.emplace(cost, setting);
  };
  for (Word setting = 0; setting < settings; ++setting) {
    if (goal.hold_in(setting)) reach(setting, 0);
  }
  while (!open.empty()) {
    const auto [cost, after] = open.top();
    open.pop();
    if (cost > least[after]) continue;
    for (const Projected& move : moves) {
      const Word before = move.needs.put_in(after & ~move.gives.mask);
      if (move.gives.put_in(before) != after) continue;
      // The bits that it sets without looking at them may have been anything.
      const Word free = move.gives.mask & ~move.needs.mask;
      for (Word some = free;; some = (some - 1) & free) {
        reach(before | some, cost + costs[move.move]);
        if (some == 0) break;
      }
    }
  }
  return least;
}

/// The least cost that the move could have without changing the table.
Cost cost_in_use(const Projected& move, const std::vector<Cost>& least) {
  Cost used = 0;
  for (Word before = 0; before < least.size(); ++before) {
    const Cost after = move.needs.hold_in(before) ? least[move.gives.put_in(before)] : never;
    if (after != never) used = std::max(used, least[before] - after);
  }
  return used;
}

}  // namespace

Task::Task(const Domain& whole, Conditions wanted)
    : domain(whole),
      goal(std::move(wanted)),
      places_(whole.is_counter.size(), left_out),
      needed_values_(places_.size()) {
  const std::vector<int> operators = choose_what_matters();
  flag_words = std::max((static_cast<int>(flags_.size()) + flags_in_a_word - 1) / flags_in_a_word, 1);
  words = flag_words + static_cast<int>(counters_.size());
  goal_flags_.resize(flag_words);
  if (!pack_conditions(goal, goal_flags_.data(), goal_counters_)) {
    patterns_.push_back({.costs = {never}});
    return;
  }
  for (const int origin : operators) add_move(origin);
  std::vector<Cost> spare;
  spare.reserve(moves.size());
  for (const Move& move : moves) spare.push_back(domain.operators[move.origin].least_cost);
  for (int first = 0; first < std::ssize(flags_); first += flags_in_a_pattern) add_pattern(first, spare);
  for (const Condition& counter : goal_counters_) add_tally(counter, spare);
}

/// It works back from each of the goal's conditions in turn, so that facts which bear on each other come to
/// lie in one pattern. It returns the operators, in their order.
std::vector<int> Task::choose_what_matters() {
  std::vector<std::vector<std::pair<int, int>>> givers(
      places_.size());  // Operators, and the values that they give.
  for (int i = 0; i < std::ssize(domain.operators); ++i) {
    for (const Effect& effect : domain.operators[i].gives) givers[effect.fact].emplace_back(i, effect.value);
  }
  std::vector<bool> is_chosen(domain.operators.size());
  std::vector<int> chosen;
  for (const Condition& part : goal) {
    Conditions needed{part};
    for (std::size_t next = 0; next < needed.size();) {
      const Condition need = needed[next++];
      const bool is_counter = domain.is_counter[need.fact];
      if (!is_counter) needed_values_[need.fact] |= 1 << need.least;
      if (places_[need.fact] == left_out) {
        std::vector<int>& facts = is_counter ? counters_ : flags_;
        places_[need.fact] = static_cast<int>(facts.size());
        facts.push_back(need.fact);
      }
      for (const auto& [giver, value] : givers[need.fact]) {
        if (is_chosen[giver] || (!is_counter && !need.holds_for(value))) continue;
        is_chosen[giver] = true;
        chosen.push_back(giver);
        const Conditions& more = domain.operators[giver].needs;
        needed.insert(needed.end(), more.begin(), more.end());
      }
    }
  }
  std::ranges::sort(chosen);
  return chosen;
}

bool Task::pack_conditions(const Conditions& conditions, Bits* flags, Conditions& counters) const {
  for (const Condition& one : conditions) {
    const int place = places_[one.fact];
    if (domain.is_counter[one.fact]) {
      counters.push_back({flag_words + place, one.least, one.most});
      continue;
    }
    Bits& bits = flags[place / flags_in_a_word];
    const Word bit = Word{1} << (place % flags_in_a_word);
    const Word value = one.least != 0 ? bit : 0;
    if ((bits.mask & bit) != 0 && (bits.values & bit) != value) return false;
    bits = {bits.mask | bit, bits.values | value};
  }
  return true;
}

void Task::add_move(int origin) {
  const Operator& action = domain.operators[origin];
  Move move{origin};
  std::vector<Bits> looked_at(flag_words);
  std::vector<Bits> set(flag_words);
  if (!pack_conditions(action.needs, looked_at.data(), move.counter_needs)) return;
  for (const Effect& effect : action.gives) {
    const int place = places_[effect.fact];
    if (place == left_out) continue;
    if (domain.is_counter[effect.fact]) {
      move.counter_gives.push_back({flag_words + place, effect.value, effect.adds});
      continue;
    }
    const Word bit = Word{1} << (place % flags_in_a_word);
    set[place / flags_in_a_word].mask |= bit;
    set[place / flags_in_a_word].values |= effect.value != 0 ? bit : 0;
    if ((needed_values_[effect.fact] >> effect.value & 1) != 0) move.helps |= bit;
  }
  moves.push_back(std::move(move));
  needs.insert(needs.end(), looked_at.begin(), looked_at.end());
  gives.insert(gives.end(), set.begin(), set.end());
}

void Task::add_pattern(int first_flag, std::vector<Cost>& spare) {
  Pattern pattern{first_flag / flags_in_a_word, first_flag % flags_in_a_word};
  const Word settings = Word{1} << std::min(static_cast<int>(flags_.size()) - first_flag, flags_in_a_pattern);
  const auto project = [&](Bits bits) {
    return Bits{(bits.mask >> pattern.shift) & (settings - 1),
                (bits.values >> pattern.shift) & (settings - 1)};
  };
  const Bits wanted = project(goal_flags_[pattern.word]);
  if (wanted.mask == 0) return;
  std::vector<Projected> projected;
  for (std::size_t move = 0; move < moves.size(); ++move) {
    const std::size_t at = move * flag_words + pattern.word;
    if (project(gives[at]).mask != 0) projected.push_back({move, project(needs[at]), project(gives[at])});
  }
  pattern.costs = costs_to_goal(settings, wanted, projected, spare);
  for (const Projected& move : projected) spare[move.move] -= cost_in_use(move, pattern.costs);
  patterns_.push_back(std::move(pattern));
}

void Task::add_tally(const Condition& wanted, std::vector<Cost>& spare) {
  Tally tally{wanted, dearest, dearest};
  std::vector<std::pair<std::size_t, int>> adders;
  for (std::size_t move = 0; move < moves.size(); ++move) {
    for (const Effect& effect : moves[move].counter_gives) {
      if (effect.fact != wanted.fact) continue;
      if (!effect.adds) return;  // It can jump any distance for one price.
      if (effect.value != 0) adders.emplace_back(move, effect.value);
    }
  }
  for (const auto& [move, amount] : adders) {
    Cost& rate = amount > 0 ? tally.to_raise : tally.to_lower;
    rate = std::min(rate, spare[move] / std::abs(amount));
  }
  if (wanted.least <= -largest_count) tally.to_raise = 0;
  if (wanted.most >= largest_count) tally.to_lower = 0;
  for (const auto& [move, amount] : adders)
    spare[move] -= (amount > 0 ? tally.to_raise : tally.to_lower) * std::abs(amount);
  tallies_.push_back(tally);
}

Cost Task::estimate_for_counters(const Word* state) const {
  constexpr std::int64_t longest_way = 10'000;  // Counted so far only, lest the sum overflow.
  constexpr Cost most = never / 4;
  Cost sum = 0;
  for (const Tally& tally : tallies_) {
    const std::int64_t count = count_in(state[tally.wanted.fact]);
    sum += tally.to_raise * std::clamp<std::int64_t>(tally.wanted.least - count, 0, longest_way);
    sum += tally.to_lower * std::clamp<std::int64_t>(count - tally.wanted.most, 0, longest_way);
    sum = std::min(sum, most);
  }
  return sum;
}

void Task::pack(const Facts& facts, Word* state) const {
  std::fill_n(state, flag_words, 0);
  for (std::size_t place = 0; place < flags_.size(); ++place)
    state[place / flags_in_a_word] |= static_cast<Word>(facts[flags_[place]] != 0)
                                      << (place % flags_in_a_word);
  for (std::size_t place = 0; place < counters_.size(); ++place)
    state[flag_words + place] = word_of(facts[counters_[place]]);
}

bool Task::is_goal(const Word* state) const {
  for (int word = 0; word < flag_words; ++word) {
    if (!goal_flags_[word].hold_in(state[word])) return false;
  }
  return std::ranges::all_of(
      goal_counters_, [state](const Condition& one) { return one.holds_for(count_in(state[one.fact])); });
}

}  // namespace sandpit::plan
