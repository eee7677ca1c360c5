#include <bit>
#include <queue>
#include <unordered_map>

#include "sandpit/core/math/random.hpp"
#include "sandpit/core/plan/search.hpp"
#include "tests/bench/bench.hpp"

/// A soldier's domain, from many starting states, beside two planners as textbooks give them.
namespace sandpit::bench {
namespace {

/// Each is its needs, its effects and its cost. A fact after "!" is false.
constexpr auto soldiers_operators = std::to_array<std::string_view>({
    " | scouted | 2",
    "scouted | sees_enemy | 1",
    "has_radio | sees_enemy scouted | 2",
    "!at_armoury | at_armoury !in_cover !near_enemy !at_medic !flanking | 3",
    "!at_medic | at_medic !in_cover !near_enemy !at_armoury !flanking | 3",
    "at_armoury door_open | has_gun | 1",
    "at_armoury door_open | has_ammo | 1",
    "at_armoury door_open | has_grenade | 2",
    "at_armoury | has_radio | 1",
    "has_key at_armoury | door_open | 1",
    "at_armoury !hurt | door_open alerted | 4",
    "at_medic | has_key | 1",
    "at_medic | has_medkit | 1",
    "has_medkit in_cover | !hurt !has_medkit | 2",
    "has_gun has_ammo | loaded !has_ammo | 1",
    "scouted | in_cover !near_enemy !at_armoury !at_medic | 2",
    "sees_enemy has_gun loaded | aimed | 1",
    "sees_enemy loaded in_cover | suppressed !loaded alerted | 1",
    "suppressed !hurt | flanking !in_cover | 2",
    "sees_enemy !hurt | near_enemy !in_cover !at_armoury !at_medic | 4",
    "aimed loaded flanking | enemy_dead !loaded !aimed | 1",
    "has_grenade sees_enemy in_cover | enemy_dead !has_grenade alerted | 6",
    "near_enemy !alerted | enemy_dead hurt | 7",
    "enemy_dead has_radio in_cover | reported | 1",
});

struct Soldier {
  Names facts;
  plan::Domain domain;
  std::vector<plan::Cost> costs;
  plan::Conditions goal = conditions_in("reported !hurt");

  Soldier() {
    for (const std::string_view line : soldiers_operators) {
      const std::vector<std::string_view> parts = split(line, '|');
      plan::Operator action{
          conditions_in(parts[0]), {}, parse_integer(trim(parts[2])).value_or(0) * plan::unit_cost};
      for (const plan::Condition& given : conditions_in(parts[1]))
        action.gives.push_back({given.fact, given.least});
      costs.push_back(action.least_cost);
      domain.operators.push_back(action);
    }
    domain.is_counter.resize(facts.size());
  }

  plan::Conditions conditions_in(std::string_view text) {
    plan::Conditions all;
    for (const std::string_view word : split_blanks(text)) {
      const int value = word.starts_with('!') ? 0 : 1;
      const std::string_view name = word.substr(1 - value);
      const auto fact = static_cast<int>(std::ranges::find(facts, name) - facts.begin());
      if (fact == std::ssize(facts)) facts.emplace_back(name);
      all.push_back({fact, value, value});
    }
    return all;
  }
};

/// A state is a word of bits in both peers, as in the quickest of the usual libraries.
struct Pattern {
  std::uint64_t mask = 0;
  std::uint64_t values = 0;

  void add(int fact, int value) {
    mask |= std::uint64_t{1} << fact;
    values |= static_cast<std::uint64_t>(value) << fact;
  }
  int misses_in(std::uint64_t state) const { return std::popcount((state ^ values) & mask); }
};

class PeerPlanners {
 public:
  explicit PeerPlanners(const Soldier& soldier) : costs_(soldier.costs) {
    for (const plan::Condition& one : soldier.goal) goal_.add(one.fact, one.least);
    for (const plan::Operator& action : soldier.domain.operators) {
      auto& [needs, gives] = moves_.emplace_back();
      for (const plan::Condition& one : action.needs) needs.add(one.fact, one.least);
      for (const plan::Effect& one : action.gives) gives.add(one.fact, one.value);
    }
  }

  /// A* that counts unmet facts, with open and closed lists that it searches from end to end.
  plan::Cost with_lists(std::uint64_t start) {
    open_ = {{start, 0, estimate(start)}};
    closed_.clear();
    while (!open_.empty()) {
      const auto best = std::ranges::min_element(open_, {}, &Listed::total);
      const Listed node = *best;
      *best = open_.back();
      open_.pop_back();
      if (goal_.misses_in(node.state) == 0) return node.cost;
      closed_.push_back(node.state);
      for_each_move(node.state, node.cost, [this](std::uint64_t next, plan::Cost cost) {
        if (std::ranges::find(closed_, next) != closed_.end()) return;
        const auto known = std::ranges::find(open_, next, &Listed::state);
        if (known == open_.end()) return open_.push_back({next, cost, cost + estimate(next)});
        if (cost < known->cost) *known = {next, cost, cost + estimate(next)};
      });
    }
    return plan::never;
  }

  /// The same with a heap and a hash table.
  plan::Cost with_heap(std::uint64_t start) {
    using Open = std::pair<plan::Cost, std::uint64_t>;
    std::priority_queue<Open, std::vector<Open>, std::greater<>> open;
    least_.clear();
    least_[start] = 0;
    for (open.emplace(estimate(start), start); !open.empty();) {
      const auto [total, state] = open.top();
      open.pop();
      const plan::Cost paid = least_[state];
      if (total > paid + estimate(state)) continue;
      if (goal_.misses_in(state) == 0) return paid;
      for_each_move(state, paid, [&](std::uint64_t next, plan::Cost cost) {
        plan::Cost& least = least_.try_emplace(next, plan::never).first->second;
        if (cost < least) open.emplace(cost + estimate(next), next);
        least = std::min(least, cost);
      });
    }
    return plan::never;
  }

 private:
  struct Listed {
    std::uint64_t state;
    plan::Cost cost;
    plan::Cost total;
  };

  /// In this domain it never overestimates, since no operator meets two of the goal's facts.
  plan::Cost estimate(std::uint64_t state) const { return goal_.misses_in(state) * plan::unit_cost; }
  template <class Take>
  void for_each_move(std::uint64_t state, plan::Cost paid, const Take& take) const {
    for (std::size_t i = 0; i < moves_.size(); ++i) {
      const auto& [needs, gives] = moves_[i];
      const std::uint64_t next = (state & ~gives.mask) | gives.values;
      if (((state ^ needs.values) & needs.mask) == 0 && next != state) take(next, paid + costs_[i]);
    }
  }

  Pattern goal_;
  std::vector<std::pair<Pattern, Pattern>> moves_;
  std::vector<plan::Cost> costs_;
  std::vector<Listed> open_;
  std::vector<std::uint64_t> closed_;
  std::unordered_map<std::uint64_t, plan::Cost> least_;
};

}  // namespace

void planners() {
  const Soldier soldier;
  Random random(first_unseen_seed);
  std::vector<plan::Facts> starts(is_quick() ? 20 : 1000);
  std::vector<std::uint64_t> words;
  for (plan::Facts& start : starts) {
    Pattern bits;
    for (const std::string& fact : soldier.facts) {
      const bool is_to_be_done = fact == "reported" || fact == "enemy_dead";
      start.push_back(!is_to_be_done && random.chance(0.3) ? 1 : 0);
      bits.add(static_cast<int>(start.size()) - 1, start.back());
    }
    words.push_back(bits.values);
  }
  const Stopwatch watch;
  const plan::Task task(soldier.domain, soldier.goal);
  const double set_up = watch.seconds();
  plan::Search search;
  std::vector<plan::Cost> ours(starts.size());
  std::size_t steps = 0;
  std::size_t expanded = 0;
  const double seconds = best_seconds(20, [&] {
    steps = 0;
    expanded = 0;
    for (std::size_t i = 0; i < starts.size(); ++i) {
      search.start(task, starts[i], soldier.costs);
      const plan::Search::Candidate found = search.advance() == plan::Search::Outcome::found
                                                ? search.plan()
                                                : plan::Search::Candidate{.cost = plan::never};
      ours[i] = found.cost;
      steps += found.steps.size();
      expanded += search.expanded();
    }
  });
  const auto count = static_cast<double>(starts.size());
  std::vector<Names> rows{{"Planner", "Plans a second", "sandpit is faster by"},
                          {"sandpit", fixed_text(count / seconds, 0), ""}};
  PeerPlanners peers(soldier);
  for (const auto& [name, planner] : {std::pair("A* with lists", &PeerPlanners::with_lists),
                                      {"A* with a heap and a hash table", &PeerPlanners::with_heap}}) {
    std::vector<plan::Cost> theirs(starts.size());
    const double peers_seconds = best_seconds(3, [&, &plan_from = planner] {
      for (std::size_t i = 0; i < starts.size(); ++i) theirs[i] = (peers.*plan_from)(words[i]);
    });
    check(theirs == ours, "every plan costs the same");
    rows.push_back({name, fixed_text(count / peers_seconds, 0), fixed_text(peers_seconds / seconds, 1)});
  }
  print_table(cat(soldier.facts.size(), " facts and ", soldier.costs.size(), " operators; ",
                  fixed_text(static_cast<double>(steps) / count, 1), " steps and ",
                  fixed_text(static_cast<double>(expanded) / count, 1), " expansions a plan; tables in ",
                  fixed_text(set_up * 1000, 1), " ms"),
              rows);
}

}  // namespace sandpit::bench
