#include "scenes/swarm/swarm.hpp"

namespace sandpit::scenes::swarm {

void Behaviour::parameter_changed(Context /*c*/, std::string_view /*name*/) {}
void Behaviour::draw_why(ConstContext /*c*/, sim::Canvas& /*canvas*/, sim::Pen& /*pen*/,
                         int /*index*/) const {}
std::vector<Reason> Behaviour::reasons(ConstContext /*c*/, int /*index*/) const { return {}; }
void Behaviour::inspect_agent(ConstContext /*c*/, int /*index*/, sim::Section& /*section*/) const {}
void Behaviour::inspect_cell(ConstContext /*c*/, Cell /*cell*/, sim::Section& /*section*/) const {}

void Target::remove(Disc disc) {
  std::erase_if(places, [disc](Vec2 place) { return disc.contains(place); });
}

void Target::add_to(Pulls& pulls) const {
  for (const Vec2 place : places) pulls.targets.push_back({place});
}

void Target::draw(sim::Canvas& canvas, sim::Pen& pen) const {
  for (const Vec2 place : places) {
    pen.disc(place, canvas.at_least(1, 8), sim::Hue::yellow, 2);
    pen.disc(place, canvas.at_least(0.3, 2.5), sim::Hue::yellow);
    canvas.handle(SetGoal::name, place);
  }
}

bool Target::is_sound() const {
  return std::ranges::all_of(places, [](Vec2 place) { return is_sane(place); });
}

double overlapping_pairs(ConstContext c) {
  const Census touching =
      c.scratch.overlaps.visit_on(ground_of(c), c.state.agents, {2 * body_radius, 0}, {}, {});
  return static_cast<double>(touching.neighbours) / 2;
}

void show_field(ConstContext c, sim::Canvas& canvas, const std::string& layer,
                const std::function<sim::FieldStyle()>& style, const std::function<float(Cell)>& value_at) {
  auto pen = canvas.layer(layer);
  if (!pen) return;
  const Ground& land = ground_of(c);
  const auto value = [&](Cell cell) {
    const float found = land.is_open(cell) ? value_at(cell) : unreachable;
    return found == unreachable ? sim::no_value : found;
  };
  pen->field(c.map, style(), value);
  if (const auto cell = canvas.cursor_cell(); cell && !std::isnan(value(*cell)))
    canvas.readout(layer, brief_text(value(*cell)));
}

double arrow_scale(ConstContext c, const sim::Canvas& canvas) {
  return canvas.at_least(1.5, 24) / std::max(c.params.speed, 0.1);
}

std::string vector_text(Vec2 vector) {
  // Adding 0 turns -0 into 0.
  const auto tenths = [](double part) { return fixed_text(std::round(part * 10) / 10 + 0.0, 1); };
  return cat(tenths(vector.x), ", ", tenths(vector.y));
}

}  // namespace sandpit::scenes::swarm
