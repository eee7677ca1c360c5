#include "scenes/crowd_drawing.hpp"
#include "scenes/swarm/swarm.hpp"

// What is shown of Continuum Crowds. It all follows from the state, through `surveyed`.
namespace sandpit::scenes::swarm {
namespace {

using sim::Hue;
using sim::Ramp;

float highest(const Ground& land, const Potential& potential) {
  float most = 1;
  for (int y = 0; y < land.size().y; ++y) {
    for (int x = 0; x < land.size().x; ++x)
      most = std::max(most, potential.at({x, y}) == unreachable ? 0 : potential.at({x, y}));
  }
  return most;
}

/// The two fields that depend on direction show their worst side as a colour, and up close all four as
/// spokes.
void show_sides(ConstContext c, sim::Canvas& canvas, const char* layer, const sim::FieldStyle& style,
                const std::function<Sides(Cell)>& sides_at, bool more_is_worse) {
  const auto is_way = [](float side) { return side > 0 && side != unreachable; };
  show_field(c, canvas, layer, fixed_style(style), [&](Cell cell) {
    float worst = unreachable;
    for (const float side : sides_at(cell)) {
      if (is_way(side) && (worst == unreachable || (side > worst) == more_is_worse)) worst = side;
    }
    return worst;
  });
  auto pen = canvas.layer(layer);
  if (!pen || canvas.view().points_per_cell < 20) return;
  const Ground& land = ground_of(c);
  const Bounds seen = canvas.view().visible;
  for (const Cell cell : land.cells_in({seen.centre(), length(seen.size()) / 2})) {
    const Sides sides = sides_at(cell);
    for (int side = 0; side < 4; ++side) {
      if (is_way(sides[side]))
        pen->line(centre_of(cell),
                  centre_of(cell) +
                      centre_of(directions[2 * side]) * (0.45 * std::min(sides[side] / style.high, 1.0F)),
                  Hue::paper, 1.5);
    }
  }
}

std::string sides_text(const Sides& sides) {
  Names parts;
  for (const float side : sides)
    parts.push_back(side > 0 && side != unreachable ? fixed_text(side, 1) : "wall");
  return join(parts);
}

}  // namespace

const Continuum& Marching::surveyed(ConstContext c) const {
  const Ground& land = ground_of(c);
  c.scratch.continuum.survey(c.state.agents, land, goal_cells(land), rules_of(c.params, land),
                             pulls_of(c, c.tick + 1));
  return c.scratch.continuum;
}

void Marching::draw_fields(ConstContext c, sim::Canvas& canvas) const {
  const Continuum* known = nullptr;
  const auto fields = [&]() -> const Continuum& {
    if (known == nullptr) known = &surveyed(c);
    return *known;
  };
  const Ground& land = ground_of(c);
  const ContinuumRules rules = c.params.shared_into(c.params.continuum);
  const double speed = std::max(rules.speed, 0.1);
  show_field(c, canvas, "density",
             fixed_style({Ramp::heat, 0, static_cast<float>(rules.max_density * 1.5), {Hue::ink, 0.5}}),
             [&](Cell cell) { return fields().density(cell); });
  show_field(c, canvas, "discomfort", fixed_style({Ramp::tint, 0, 1, {Hue::red, 0.9}, 0.6F}),
             [&](Cell cell) { return fields().discomfort(cell); });
  show_sides(
      c, canvas, "speed", {Ramp::viridis, 0, static_cast<float>(speed), {Hue::ink, 0.45}},
      [&](Cell cell) { return fields().speed(cell); }, false);
  show_sides(
      c, canvas, "unit-cost",
      {Ramp::heat,
       0,
       static_cast<float>(rules.length_weight + 7 * rules.time_weight / speed),
       {Hue::ink, 0.5}},
      [&](Cell cell) { return fields().unit_cost(cell); }, true);
  if (auto pen = canvas.layer("mean-velocity"))
    draw_arrows(canvas, *pen, c.map, Hue::ink, [&](Cell cell) {
      return land.is_open(cell) ? fields().mean_velocity(cell) / speed : Vec2();
    });
  const Continuum::Goals cells = goal_cells(land);
  for (int group = 0; group < Continuum::max_groups; ++group) {
    if (cells[group].empty() && !canvas.view().layers.empty() && canvas.layer(cat("potential-", group + 1)))
      canvas.notice(cat("Group ", group + 1, " has no goal, and so no potential."));
    if (cells[group].empty()) continue;
    const auto potential = [&]() -> const Potential& { return fields().potential(group); };
    const std::string layer = cat("potential-", group + 1);
    show_field(
        c, canvas, layer,
        [&] { return sim::FieldStyle{Ramp::viridis, 0, highest(land, potential()), {Hue::ink, 0.6}}; },
        [&](Cell cell) { return potential().at(cell); });
    if (auto pen = canvas.layer(layer))
      draw_arrows(canvas, *pen, c.map, {Hue::ink, 0.7},
                  [&](Cell cell) { return land.is_open(cell) ? potential().heading(cell) : Vec2(); });
  }
}

void Marching::draw_places(sim::Canvas& /*canvas*/, sim::Pen& pen) const {
  for (const Zone& goal : goals) {
    draw_bounds(pen, goal.area, {group_hues[goal.group], 0.25});
    draw_bounds(pen, goal.area, group_hues[goal.group], 1.5);
  }
}

void Marching::draw_why(ConstContext c, sim::Canvas& canvas, sim::Pen& pen, int index) const {
  const Vec2 at = c.state.agents.position(index);
  pen.arrow(at, at + c.state.agents.velocity(index) * arrow_scale(c, canvas), Hue::ink, 2);
}

void Marching::inspect_agent(ConstContext c, int index, sim::Section& section) const {
  section.row("Group", c.state.agents.tag[index] + 1);
}

void Marching::inspect_cell(ConstContext c, Cell cell, sim::Section& section) const {
  const Continuum& fields = surveyed(c);
  section.text = "Speeds and costs are for leaving right, down, left and up.";
  section.row("Density", brief_text(fields.density(cell)))
      .row("Mean velocity", vector_text(fields.mean_velocity(cell)));
  section.row("Discomfort", brief_text(fields.discomfort(cell)))
      .row("Speed", sides_text(fields.speed(cell)))
      .row("Unit cost", sides_text(fields.unit_cost(cell)));
  const Continuum::Goals cells = goal_cells(ground_of(c));
  for (int group = 0; group < Continuum::max_groups; ++group) {
    if (cells[group].empty()) continue;
    const float potential = fields.potential(group).at(cell);
    section.row(cat("Potential ", group + 1), potential == unreachable ? "no way" : brief_text(potential));
  }
}

}  // namespace sandpit::scenes::swarm
