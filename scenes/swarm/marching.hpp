#pragma once

#include "scenes/swarm/behaviour.hpp"
#include "scenes/swarm/trips.hpp"

namespace sandpit::scenes::swarm {

/// A rectangle that belongs to a group.
struct Zone {
  Bounds area;
  int group = 0;

  void fields(Archive& a);
};

/// Continuum Crowds: up to four groups, each with a goal. An agent's tag is its group.
struct Marching final : Behaviour {
  std::vector<Zone> goals;
  std::vector<Zone> entrances;
  std::int64_t arrived = 0;
  Trips trips;

  void create(Context c) override;
  void step(Context c, const Ground& land, const Pulls& pulls) override;
  void validate(ConstContext c, const Ground& land) const override;
  Figures figures(ConstContext c) const override;
  void describe(int tag, sim::Agent& agent) const override;
  void draw_fields(ConstContext c, sim::Canvas& canvas) const override;
  void draw_places(sim::Canvas& canvas, sim::Pen& pen) const override;
  void set_goal(Vec2 at, int group) override;
  int tag_of_newcomer(int group) const override { return group; }
  sim::Hue hue_of(int tag) const override { return group_hues[tag]; }
  void draw_why(ConstContext c, sim::Canvas& canvas, sim::Pen& pen, int index) const override;
  void inspect_agent(ConstContext c, int index, sim::Section& section) const override;
  void inspect_cell(ConstContext c, Cell cell, sim::Section& section) const override;

 private:
  /// Returns where each group starts.
  std::vector<Bounds> lay_out(const Params& params, Bounds world);
  Continuum::Goals goal_cells(const Ground& land) const;
  std::vector<Bounds> lay_out_corners(Bounds world);
  ContinuumRules rules_of(const Params& params, const Ground& land) const;
  void take_in_arrivals(Context c, const Ground& land, const Continuum::Goals& cells,
                        const ContinuumRules& rules);
  void let_in_newcomers(Context c, const Ground& land) const;
  double lane_order(const Agents& agents, const Ground& land) const;
  /// The fields as they stand now.
  const Continuum& surveyed(ConstContext c) const;
};

}  // namespace sandpit::scenes::swarm
