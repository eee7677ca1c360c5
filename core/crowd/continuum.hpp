#pragma once

#include "sandpit/core/crowd/partition.hpp"
#include "sandpit/core/crowd/potential.hpp"
#include "sandpit/core/crowd/pulls.hpp"

namespace sandpit::crowd {

/// The Greek letters are the paper's.
struct ContinuumRules {
  double speed = 4;             ///< On free, plain ground, in cells a second.
  double density_exponent = 1;  ///< λ, to the nearest sixteenth.
  double min_density =
      0.5;  ///< Below it the ground sets the speed. At 1 / 2^λ or more, nobody slows themselves.
  double max_density = 1.4;      ///< Above it the flow does.
  double length_weight = 0.2;    ///< α, for each cell.
  double time_weight = 4;        ///< β, for each second.
  double discomfort_weight = 4;  ///< γ.
  double foresight = 0.1;     ///< The discomfort that each agent lays on the place that it is about to reach.
  double min_distance = 0.6;  ///< Cells.
  /// The share of the free speed that is left against any flow. The paper has 0.
  double slowest = 0.15;
  /// The share of the way to the field's velocity that an agent goes in a step. The paper has 1.
  double response = 0.12;
  MarchRules marching;
  /// The cost of each cell walked against the flow of the cells around, for each agent a cell that comes the
  /// other way at the free speed. The paper has 0: it sees only the flow in the very next cell.
  double oncoming_weight = 0;
  /// Walkers judge that flow so many cells to their right, and therefore keep to the right of it. With 0,
  /// each pair of opposed streams picks its side by chance, and two pairs that cross and pick different sides
  /// jam.
  int keep_right = 0;
  /// How readily agents change step to pass those of other groups. The paper has 0.
  double give_way = 0;
  /// For each group, the way in which it walks on through its goal, to cross an edge that wraps. With none it
  /// stops there. Routes themselves never cross an edge.
  std::array<Vec2, 4> onward{};
};

/// Continuum Crowds (Treuille, Cooper and Popović, 2006). An agent's tag is its group. It holds only what
/// follows from the agents: any Continuum gives the same result.
class Continuum {
 public:
  static constexpr int max_groups = 4;
  /// The cells that each group heads for.
  using Goals = std::array<std::vector<Cell>, max_groups>;

  /// One step of a sixtieth of a second. The agents' order changes.
  void step(Agents& agents, const Ground& ground, const Goals& goals, const ContinuumRules& rules,
            const Pulls& pulls = {});
  /// Works out the fields below, with nobody moving. Lures that repel are discomfort.
  void survey(const Agents& agents, const Ground& ground, const Goals& goals, const ContinuumRules& rules,
              const Pulls& pulls = {});

  float density(Cell cell) const { return crowd_[cell].density; }
  Vec2 mean_velocity(Cell cell) const { return {crowd_[cell].vx, crowd_[cell].vy}; }
  float discomfort(Cell cell) const { return discomfort_[cell]; }
  const Sides& speed(Cell cell) const { return speed_[cell]; }
  const Sides& unit_cost(Cell cell) const { return cost_[cell]; }
  /// Only of a group that has goals.
  const Potential& potential(int group) const { return potentials_[group]; }

 private:
  struct Splat {
    float density = 0, vx = 0, vy = 0;
  };

  void splat(const Agents& agents, const Ground& ground, const ContinuumRules& rules);
  void lay_discomfort(const Agents& agents, const Ground& ground, const ContinuumRules& rules,
                      const Pulls& pulls);
  void spread_flow(const Ground& ground);
  Vec2 wanted_velocity(const Agents& agents, int index, const Ground& ground,
                       const ContinuumRules& rules) const;
  void price(Cell cell, const Ground& ground, const ContinuumRules& rules);
  void keep_apart(Agents& agents, const Ground& ground, double min_distance);

  Sheet<Splat> crowd_;
  Sheet<std::array<float, 2>> broad_flow_;  ///< Density times velocity, spread over a few cells.
  Sheet<float> discomfort_;
  Sheet<Sides> speed_;
  Sheet<Sides> cost_;
  std::array<Potential, max_groups> potentials_;
  Partition partition_;
  std::vector<float> falloff_;  ///< For each distance in units.
  double falloff_exponent_ = -1;
};

}  // namespace sandpit::crowd
