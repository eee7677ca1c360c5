#pragma once

#include "sandpit/core/mapf/detail/floor.hpp"
#include "sandpit/core/math/random.hpp"

namespace sandpit::mapf::detail {

/// Where each agent of a group is.
using Configuration = std::vector<int>;

/// Priority inheritance with backtracking (Okumura and others, 2022): one step for all agents. Each takes the
/// free cell nearest its goal, and pushes whoever is there. Two that meet in a corridor back out to a
/// junction.
class Pibt {
 public:
  explicit Pibt(const Floor& floor);

  const Floor& floor() const { return floor_; }

  struct Step {
    std::span<Trip* const> trips;
    std::span<const int> from;
    std::span<const int> order;  ///< The agents, the most urgent first.
    std::span<const int> fixed;  ///< Where the first few in that order must go.
  };
  /// False if the fixed moves leave no step.
  bool step(const Step& step, Random& random, Configuration& to);

 private:
  /// The ways on from a cell, for one who comes from beside it.
  struct Exits {
    int count = 0;
    int last = 0;
  };

  bool fix_moves();
  bool is_barred(int agent, int cell) const;
  void send(int agent, int cell);
  bool move(int agent);
  Choices ranked_choices(int agent);
  int agent_to_pull(int agent, int wanted) const;
  Exits exits_of(int cell, int came_from) const;
  bool must_trade(int pusher, int other, int behind, int ahead) const;
  bool can_back_out(int facing, int cell) const;
  int distance(int agent, int cell) const { return step_.trips[agent]->distances[cell]; }

  const Floor& floor_;
  std::vector<int> holder_now_;  ///< For each cell. Between steps, these two hold `nobody`.
  std::vector<int> holder_next_;
  Step step_;
  Configuration to_;
  Random random_;
};

}  // namespace sandpit::mapf::detail
