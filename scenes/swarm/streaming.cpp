#include "scenes/crowd_drawing.hpp"
#include "scenes/swarm/swarm.hpp"

namespace sandpit::scenes::swarm {

void Streaming::create(Context c) {
  scatter_agents(c);
  conform(ground_of(c));
}

void Streaming::step(Context c, const Ground& land, const Pulls& pulls) {
  field.step(c.state.agents, land, c.params.shared_into(c.params.field), pulls);
}

void Streaming::validate(ConstContext /*c*/, const Ground& land) const {
  sim::require(target.is_sound(), "the target is in a sane place");
  sim::require(field.fits(land), "the field fits the map");
}

Figures Streaming::figures(ConstContext c) const { return {.overlaps = overlapping_pairs(c)}; }

void Streaming::describe(int /*tag*/, sim::Agent& agent) const {
  agent.name = "agent";
  agent.state = "streaming";
}

void Streaming::draw_fields(ConstContext c, sim::Canvas& canvas) const {
  constexpr double faint_presence = 0.1;  // Where there is no more than this, the arrows dwindle.
  const Ground& land = ground_of(c);
  if (auto pen = canvas.layer("vector-map")) draw_vector_map_contours(canvas, *pen, land, field);
  if (auto pen = canvas.layer("flow")) {
    draw_arrows(canvas, *pen, c.map, {sim::Hue::ink, 0.6}, [&](Cell cell) {
      const VectorMap::Reading reading = field.read(centre_of(cell), land.period());
      return reading.flow / ((reading.presence + faint_presence) * std::max(c.params.speed, 0.1));
    });
  }
}

void Streaming::draw_places(sim::Canvas& canvas, sim::Pen& pen) const { target.draw(canvas, pen); }

std::vector<Reason> Streaming::reasons(ConstContext c, int index) const {
  const auto why = field.steering(index, c.state.agents, ground_of(c), c.params.shared_into(c.params.field),
                                  pulls_of(c, c.tick + 1));
  return {{"Avoidance", why.avoidance, sim::Hue::red},
          {"Following", why.following, sim::Hue::green},
          {"Gathering", why.gathering, sim::Hue::purple},
          {"Walls, target, lures", why.outside, sim::Hue::grey}};
}

void Streaming::inspect_cell(ConstContext c, Cell cell, sim::Section& section) const {
  const VectorMap::Reading reading = field.read(centre_of(cell), ground_of(c).period());
  section.row("Presence", brief_text(reading.presence)).row("Flow", vector_text(reading.flow));
}

}  // namespace sandpit::scenes::swarm
