#pragma once

#include "scenes/swarm/behaviour.hpp"

namespace sandpit::scenes::swarm {

/// Agents that steer by a vector map alone.
struct Streaming final : Behaviour {
  Target target;
  VectorMap field;

  void create(Context c) override;
  void step(Context c, const Ground& land, const Pulls& pulls) override;
  void validate(ConstContext c, const Ground& land) const override;
  Figures figures(ConstContext c) const override;
  void describe(int tag, sim::Agent& agent) const override;
  void draw_fields(ConstContext c, sim::Canvas& canvas) const override;
  void draw_places(sim::Canvas& canvas, sim::Pen& pen) const override;
  void conform(const Ground& land) override { field.conform(land); }
  void set_goal(Vec2 at, int /*group*/) override { target.places = {at}; }
  void remove(Disc disc) override { target.remove(disc); }
  sim::Hue hue_of(int /*tag*/) const override { return sim::Hue::yellow; }
  void add_pulls(Pulls& pulls) const override { target.add_to(pulls); }
  std::vector<Reason> reasons(ConstContext c, int index) const override;
  void inspect_cell(ConstContext c, Cell cell, sim::Section& section) const override;
};

}  // namespace sandpit::scenes::swarm
