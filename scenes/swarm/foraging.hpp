#pragma once

#include "scenes/swarm/behaviour.hpp"

namespace sandpit::scenes::swarm {

inline constexpr double pile_radius = 2.5;

/// Ants that lay and follow pheromones.
struct Foraging final : Behaviour {
  Colony colony;

  void create(Context c) override;
  void step(Context c, const Ground& land, const Pulls& pulls) override;
  void validate(ConstContext c, const Ground& land) const override;
  Figures figures(ConstContext c) const override;
  void describe(int tag, sim::Agent& agent) const override;
  void draw_fields(ConstContext c, sim::Canvas& canvas) const override;
  void draw_places(sim::Canvas& canvas, sim::Pen& pen) const override;
  void conform(const Ground& land) override { colony.conform(land); }
  void set_goal(Vec2 at, int /*group*/) override { colony.nest.at = at; }
  int tag_of_newcomer(int /*group*/) const override { return Colony::newcomer; }
  sim::Hue hue_of(int tag) const override { return Colony::carries(tag) ? sim::Hue::yellow : sim::Hue::ink; }
  void draw_why(ConstContext c, sim::Canvas& canvas, sim::Pen& pen, int index) const override;
  void inspect_agent(ConstContext c, int index, sim::Section& section) const override;
  void inspect_cell(ConstContext c, Cell cell, sim::Section& section) const override;
};

}  // namespace sandpit::scenes::swarm
