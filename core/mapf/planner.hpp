#pragma once

#include <functional>
#include <memory>

#include "sandpit/core/mapf/problem.hpp"
#include "sandpit/core/math/random.hpp"

namespace sandpit::mapf {

struct Limits {
  /// What a step of all the agents counts as, besides a move for each.
  static constexpr int moves_a_step = 24;

  /// The search for a first plan gives up after about so many moves of single agents. It keeps 8 bytes for
  /// each.
  std::int64_t moves = 40'000'000;
  /// Is asked now and then, and returns false to give up. May be empty.
  std::function<bool()> goes_on;
};

/// Finds a plan (LaCAM over PIBT), and then makes it cheaper (large-neighbourhood search). What it does
/// depends only on the map, the plan that it holds and the random numbers, so one can take over from another.
///
///     mapf::Planner planner(map);
///     Random random(1);
///     if (planner.plan(tasks, random).solved()) planner.improve(1000, random);
class Planner {
 public:
  static constexpr int max_agents = 20'000;
  /// For the distances, 2 bytes a cell for each agent; and as much again for `improve`.
  static constexpr std::size_t max_table_bytes = std::size_t{2} << 30;

  /// It keeps a copy of the map, and holds no plan yet.
  explicit Planner(const Map& map);
  Planner(Planner&&) noexcept;
  Planner& operator=(Planner&&) noexcept;
  ~Planner();

  /// The map that it plans on.
  const Map& map() const;

  /// Replaces its plan. Without a solution it holds none.
  Answer plan(std::span<const Task> tasks, Random& random, const Limits& limits = {});
  /// Takes over a plan for this map, such as what is left of an earlier one. `fault_in` must pass it.
  void adopt(const Paths& paths);

  /// Whether the plan costs more than the bound, and is small enough for the tables.
  bool can_improve() const;
  /// Each iteration plans a delayed agent and a few in its way afresh, and keeps that unless it costs more.
  void improve(std::int64_t iterations, Random& random);
  /// Gives one agent a new goal, round the others' paths. If there is no such way it returns false, and
  /// nothing has changed.
  bool redirect(int agent, Cell goal, Random& random);

  /// The plan that it holds: each agent's cell at each step.
  Paths paths() const;
  /// Of the times of the last arrivals.
  std::int64_t sum_of_costs() const;
  /// The sum of the distances. After a `plan` that failed, it is of the goals that can be reached.
  std::int64_t lower_bound() const;
  /// The step on which the last agent arrives.
  int makespan() const;
  /// The steps that an agent of the plan would take alone.
  int distance_of(int agent) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace sandpit::mapf
