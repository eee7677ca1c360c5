#pragma once

#include "scenes/swarm/behaviour.hpp"

namespace sandpit::scenes::swarm {

/// Boids or Vicsek's particles, and a predator.
struct Flocking final : Behaviour {
  Target target;
  Agents predators;  ///< None or one.
  Census census;     ///< Of the last step.

  void create(Context c) override;
  void step(Context c, const Ground& land, const Pulls& pulls) override;
  void validate(ConstContext c, const Ground& land) const override;
  Figures figures(ConstContext c) const override;
  void describe(int tag, sim::Agent& agent) const override;
  void draw_fields(ConstContext c, sim::Canvas& canvas) const override;
  void draw_places(sim::Canvas& canvas, sim::Pen& pen) const override;
  void conform(const Ground& land) override { land.evict(predators); }
  void parameter_changed(Context c, std::string_view name) override;
  void set_goal(Vec2 at, int /*group*/) override { target.places = {at}; }
  void remove(Disc disc) override { target.remove(disc); }
  void add_pulls(Pulls& pulls) const override;
  void visit_other_agents(const sim::AgentVisitor& visit) const override;
  void draw_why(ConstContext c, sim::Canvas& canvas, sim::Pen& pen, int index) const override;
  std::vector<Reason> reasons(ConstContext c, int index) const override;
  void inspect_agent(ConstContext c, int index, sim::Section& section) const override;
  /// The usual distance between neighbours, in cells.
  double spacing(ConstContext c) const;

 private:
  void release_predator(Context c);
  void hunt(Context c, const Ground& land);
};

}  // namespace sandpit::scenes::swarm
