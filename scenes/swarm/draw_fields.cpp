#include "scenes/crowd_drawing.hpp"
#include "scenes/swarm/swarm.hpp"

namespace sandpit::scenes::swarm {
namespace {

using sim::Hue;
using sim::Ramp;

/// Draws a field over the open cells, and reads it out under the cursor.
void show(Scene::ConstContext c, sim::Canvas& canvas, const std::string& layer,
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

auto fixed(const sim::FieldStyle& style) {
  return [style] { return style; };
}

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
void show_sides(Scene::ConstContext c, sim::Canvas& canvas, const char* layer, const sim::FieldStyle& style,
                const std::function<Sides(Cell)>& sides_at, bool more_is_worse) {
  const auto is_way = [](float side) { return side > 0 && side != unreachable; };
  show(c, canvas, layer, fixed(style), [&](Cell cell) {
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

void draw_continuum(Scene::ConstContext c, sim::Canvas& canvas) {
  const Continuum* known = nullptr;
  const auto fields = [&]() -> const Continuum& {
    return *(known != nullptr ? known : known = &surveyed(c));
  };
  const Ground& land = ground_of(c);
  const ContinuumRules rules = c.params.shared_into(c.params.continuum);
  const double speed = std::max(rules.speed, 0.1);
  show(c, canvas, "density",
       fixed({Ramp::heat, 0, static_cast<float>(rules.max_density * 1.5), {Hue::ink, 0.5}}),
       [&](Cell cell) { return fields().density(cell); });
  show(c, canvas, "discomfort", fixed({Ramp::tint, 0, 1, {Hue::red, 0.9}, 0.6F}),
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
  const Continuum::Goals goals = goal_cells(c.state, land);
  for (int group = 0; group < Continuum::max_groups; ++group) {
    if (goals[group].empty() && !canvas.view().layers.empty() && canvas.layer(cat("potential-", group + 1)))
      canvas.notice(cat("Group ", group + 1, " has no goal, and so no potential."));
    if (goals[group].empty()) continue;
    const auto potential = [&]() -> const Potential& { return fields().potential(group); };
    const std::string layer = cat("potential-", group + 1);
    show(
        c, canvas, layer,
        [&] { return sim::FieldStyle{Ramp::viridis, 0, highest(land, potential()), {Hue::ink, 0.6}}; },
        [&](Cell cell) { return potential().at(cell); });
    if (auto pen = canvas.layer(layer))
      draw_arrows(canvas, *pen, c.map, {Hue::ink, 0.7},
                  [&](Cell cell) { return land.is_open(cell) ? potential().heading(cell) : Vec2(); });
  }
}

}  // namespace

const Continuum& surveyed(Scene::ConstContext c) {
  const Ground& land = ground_of(c);
  c.scratch.continuum.survey(c.state.agents, land, goal_cells(c.state, land),
                             c.params.shared_into(c.params.continuum), pulls_of(c.state, c.seed, c.tick + 1));
  return c.scratch.continuum;
}

void draw_fields(Scene::ConstContext c, sim::Canvas& canvas) {
  if (c.params.model == Model::continuum) return draw_continuum(c, canvas);
  if (auto pen = canvas.layer("vector-map"); pen && c.params.model == Model::vector_map)
    draw_vector_map(canvas, *pen, c.map, c.state.field, c.params.speed);
  if (c.params.model != Model::pheromones) return;
  const Colony& colony = c.state.colony;
  show(c, canvas, "home-scent", fixed({Ramp::tint, 0, 1, {Hue::blue, 0.7}, 0.9F}),
       [&](Cell cell) { return colony.scent(Colony::home, cell); });
  show(c, canvas, "food-scent", fixed({Ramp::tint, 0, 1, {Hue::orange, 0.95}, 0.6F}),
       [&](Cell cell) { return colony.scent(Colony::food, cell); });
}

}  // namespace sandpit::scenes::swarm
