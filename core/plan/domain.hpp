#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

/// Goal-oriented action planning: the cheapest sequence of operators that meets a goal. It knows nothing of
/// trees or keys. See docs/planning.md.
namespace sandpit::plan {

/// In millionths, so that sums are exact, and equal plans tie in the same way on every platform.
using Cost = std::int64_t;
inline constexpr Cost unit_cost = 1'000'000;
/// Of one operator. It keeps every sum far inside 63 bits.
inline constexpr Cost dearest = 1'000'000 * unit_cost;
/// As an operator's cost, it bars that. As an estimate, it says that there is no plan.
inline constexpr Cost never = std::numeric_limits<Cost>::max();

/// A counter goes no further from 0. An operator that would take it there does not apply.
inline constexpr int largest_count = 1'000'000'000;

/// A value for each fact: 0 or 1 for a flag, and any whole number for a counter.
using Facts = std::vector<int>;

/// For a flag, both ends are the same.
struct Condition {
  int fact = 0;
  int least = 1;
  int most = 1;

  bool holds_for(std::int64_t value) const { return value >= least && value <= most; }
  bool operator==(const Condition&) const = default;
};
using Conditions = std::vector<Condition>;

/// Only a counter can be added to. An operator has at most one effect on each fact.
struct Effect {
  int fact = 0;
  int value = 1;
  bool adds = false;

  std::int64_t after(std::int64_t before) const { return adds ? before + value : value; }
};

struct Operator {
  Conditions needs;
  std::vector<Effect> gives;
  /// A search may give it a higher cost, but no lower one. The nearer they are, the quicker that is.
  Cost least_cost = 0;
};

struct Domain {
  std::vector<bool> is_counter;  ///< For each fact.
  std::vector<Operator> operators;
};

bool all_hold(const Conditions& conditions, const Facts& facts);
/// Whatever its needs are. A counter stops at its limit.
void apply(const Operator& action, Facts& facts);

/// What stands between some facts and a goal, even if nothing were ever undone or used up.
struct Obstacles {
  Conditions unreachable;  ///< Of the goal's own. If there is any, there is no plan.
  Conditions causes;       ///< Of those and of what they wait for, the ones that no operator gives.
};
/// `costs` only says which operators are barred.
Obstacles find_obstacles(const Domain& domain, const Conditions& goal, const Facts& facts,
                         std::span<const Cost> costs);

}  // namespace sandpit::plan
