#include "sandpit/core/plan/search.hpp"

#include <algorithm>
#include <bit>

namespace sandpit::plan {
namespace {

constexpr std::size_t smallest_table = 256;
/// Most searches end sooner, and are spared a look for obstacles. One with a counter might never end without.
constexpr int expansions_before_doubt = 64;

}  // namespace

void Search::start(const Task& task, const Facts& facts, std::span<const Cost> costs, int most_states) {
  task_ = &task;
  facts_ = facts;
  costs_.assign(costs.begin(), costs.end());
  most_states_ = most_states;
  expanded_ = 0;
  nodes_.clear();
  states_.clear();
  open_.clear();
  clear_table(std::max(table_.size(), smallest_table));
  share_out_costs();
  next_.resize(task.words);
  task.pack(facts, next_.data());
  reach<false>(next_.data(), -1, -1);
  outcome_ = open_.empty() ? Outcome::no_plan : Outcome::searching;
}

void Search::share_out_costs() {
  shares_.clear();
  const auto is_dearer = [this](const Task::Move& move) {
    return costs_[move.origin] > task_->domain.operators[move.origin].least_cost;
  };
  if (std::ranges::none_of(task_->moves, is_dearer)) return;
  const int words = task_->flag_words;
  for (int word = 0; word < words; ++word) {
    const Task::Bits wanted = task_->goal_flags()[word];
    for (Word left = wanted.mask; left != 0; left &= left - 1) {
      const Word bit = Word{1} << std::countr_zero(left);
      shares_.push_back({word, {bit, wanted.values & bit}});
    }
  }
  for (std::size_t move = 0; move < task_->moves.size(); ++move) {
    const auto is_met = [&](const Share& share) {
      const Task::Bits given = task_->gives[move * words + share.word];
      return (given.mask & share.flag.mask) != 0 && share.flag.hold_in(given.values);
    };
    const Cost cost = costs_[task_->moves[move].origin];
    const std::ptrdiff_t met = cost != never ? std::ranges::count_if(shares_, is_met) : 0;
    for (Share& share : shares_) {
      if (met > 0 && is_met(share)) share.cost = std::min(share.cost, cost / met);
    }
  }
}

Cost Search::estimate_for(const Word* state) const {
  Cost sum = 0;
  for (const Share& share : shares_) {
    if (share.flag.hold_in(state[share.word])) continue;
    if (share.cost == never) return never;
    sum += share.cost;
  }
  return std::max(sum, task_->estimate(state));
}

Search::Outcome Search::advance(std::int64_t budget) {
  for (; budget > 0 && outcome_ == Outcome::searching; --budget) expand_next();
  return outcome_;
}

void Search::expand_next() {
  last_ = open_.top().node;
  open_.pop();
  ++expanded_;
  if (task_->is_goal(&states_[static_cast<std::size_t>(last_) * task_->words])) {
    outcome_ = Outcome::found;
    return;
  }
  if (task_->words == 1) {
    expand_one_word(last_);
  } else {
    expand(last_);
  }
  while (!open_.empty() && is_outdated(open_.top())) open_.pop();
  const bool is_full = states() > most_states_;
  const bool is_in_doubt = expanded_ == expansions_before_doubt || is_full;
  if (open_.empty() ||
      (is_in_doubt && !find_obstacles(task_->domain, task_->goal, facts_, costs_).unreachable.empty())) {
    outcome_ = Outcome::no_plan;
  } else if (is_full) {
    outcome_ = Outcome::gave_up;
  }
}

void Search::expand_one_word(int parent) {
  constexpr std::size_t batch = 64;
  const Word state = states_[parent];
  const std::size_t count = task_->moves.size();
  const Task::Bits* needs = task_->needs.data();
  const Task::Bits* gives = task_->gives.data();
  for (std::size_t first = 0; first < count; first += batch) {
    // Which moves apply cannot be foreseen, so they are found without a branch.
    std::uint64_t useful = 0;
    for (std::size_t move = first; move < std::min(first + batch, count); ++move) {
      const std::uint64_t applies = needs[move].hold_in(state) ? 1 : 0;
      const std::uint64_t helps = ((state ^ gives[move].values) & task_->moves[move].helps) != 0 ? 1 : 0;
      useful |= (applies & helps) << (move - first);
    }
    for (; useful != 0; useful &= useful - 1) {
      const std::size_t move = first + std::countr_zero(useful);
      const Word next = gives[move].put_in(state);
      reach<true>(&next, parent, task_->moves[move].origin);
    }
  }
}

void Search::expand(int parent) {
  for (std::size_t move = 0; move < task_->moves.size(); ++move) {
    if (make_move(move, &states_[static_cast<std::size_t>(parent) * task_->words], next_.data()))
      reach<false>(next_.data(), parent, task_->moves[move].origin);
  }
}

bool Search::make_move(std::size_t move, const Word* state, Word* next) const {
  const int flag_words = task_->flag_words;
  for (int word = 0; word < flag_words; ++word) {
    if (!task_->needs[move * flag_words + word].hold_in(state[word])) return false;
  }
  for (const Condition& need : task_->moves[move].counter_needs) {
    if (!need.holds_for(Task::count_in(state[need.fact]))) return false;
  }
  std::copy_n(state, task_->words, next);
  for (int word = 0; word < flag_words; ++word)
    next[word] = task_->gives[move * flag_words + word].put_in(state[word]);
  for (const Effect& effect : task_->moves[move].counter_gives) {
    const std::int64_t count = effect.after(Task::count_in(state[effect.fact]));
    if (std::abs(count) > largest_count) return false;
    next[effect.fact] = Task::word_of(count);
  }
  return true;
}

template <bool IsOneWord>
void Search::reach(const Word* state, int parent, int origin) {
  if (parent >= 0 && costs_[origin] == never) return;
  const Cost cost = parent >= 0 ? nodes_[parent].cost + costs_[origin] : 0;
  Bucket& bucket = bucket_for<IsOneWord>(state);
  int node = bucket.node;
  if (bucket.stamp == stamp_) {
    // The estimate is consistent, so one that has been expanded is never reached more cheaply.
    if (cost >= nodes_[node].cost) return;
    nodes_[node] = {cost, nodes_[node].estimate, parent, origin};
  } else {
    const Cost estimate = shares_.empty() ? task_->estimate(state) : estimate_for(state);
    if (estimate == never) return;
    node = states();
    bucket = {stamp_, node};
    nodes_.push_back({cost, estimate, parent, origin});
    for (int word = 0; word < (IsOneWord ? 1 : task_->words); ++word) states_.push_back(state[word]);
    if (2 * nodes_.size() > table_.size()) grow_table();
  }
  open_.push({cost + nodes_[node].estimate, node});
}

template <bool IsOneWord>
Search::Bucket& Search::bucket_for(const Word* state) {
  constexpr Word golden_ratio = 0x9E3779B97F4A7C15;
  constexpr int half_a_word = 32;
  const std::size_t words = IsOneWord ? 1 : task_->words;
  Word hash = 0;
  for (std::size_t word = 0; word < words; ++word)
    hash = (std::rotl(hash, half_a_word) ^ state[word]) * golden_ratio;
  const std::size_t last = table_.size() - 1;
  for (std::size_t at = hash >> std::countl_zero(Word{last});; at = (at + 1) & last) {
    Bucket& bucket = table_[at];
    if (bucket.stamp != stamp_) return bucket;
    const Word* held = &states_[bucket.node * words];
    if (IsOneWord ? *held == *state : std::equal(held, held + words, state)) return bucket;
  }
}

void Search::clear_table(std::size_t size) {
  if (size != table_.size() || stamp_ == std::numeric_limits<std::uint32_t>::max()) {
    table_.assign(size, {});
    stamp_ = 0;
  }
  ++stamp_;
}

void Search::grow_table() {
  clear_table(4 * table_.size());
  for (int node = 0; node < states(); ++node)
    bucket_for<false>(&states_[static_cast<std::size_t>(node) * task_->words]) = {stamp_, node};
}

Search::Candidate Search::candidate_at(int node) const {
  Candidate found{{}, nodes_[node].cost, nodes_[node].estimate};
  std::size_t length = 0;
  for (int at = node; nodes_[at].parent >= 0; at = nodes_[at].parent) ++length;
  found.steps.resize(length);
  for (int at = node; length > 0; at = nodes_[at].parent) found.steps[--length] = nodes_[at].origin;
  return found;
}

std::vector<Search::Candidate> Search::frontier(std::size_t most) const {
  std::vector<Candidate> best;
  for (const OpenList::Item& open : open_.items()) {
    if (best.size() < most && !is_outdated(open)) best.push_back(candidate_at(open.node));
  }
  return best;
}

}  // namespace sandpit::plan
