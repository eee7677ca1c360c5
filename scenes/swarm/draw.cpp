#include "scenes/crowd_drawing.hpp"
#include "scenes/swarm/swarm.hpp"

namespace sandpit::scenes::swarm {
namespace {

using sim::Hue;

struct Look {
  double size;  ///< From an agent's centre to its tip, in cells.
  bool is_coloured_by_heading = false;
};

Look look_of(ConstContext c, const sim::Canvas& canvas) {
  constexpr double full_size = 2 * body_radius;
  constexpr double ant_size = 0.32;
  constexpr double legible_points = 2.5;
  constexpr double speck_points = 1.4;
  constexpr double clear_distance = 0.5;  // Cells.
  constexpr double share_of_spacing = 0.6;
  const auto* flock = std::get_if<Flocking>(&c.state.model);
  if (flock == nullptr)
    return {canvas.at_least(c.params.model == Model::pheromones ? ant_size : full_size, legible_points)};
  // At full size, a packed flock would be one flat patch.
  const double size = std::min(full_size, share_of_spacing * flock->spacing(c));
  // Agents that are too small to show a heading by their shape show it by their colour.
  if (full_size * canvas.view().points_per_cell < speck_points) return {canvas.at_least(size, 1), true};
  // So do those whose rules let them lie on top of each other.
  const bool may_overlap =
      c.params.model == Model::vicsek || c.params.flock.reach().personal < to_units(clear_distance);
  return {canvas.at_least(size, legible_points), may_overlap};
}

void draw_agents(ConstContext c, sim::Canvas& canvas, sim::Pen& pen) {
  constexpr int most_shapes = 150'000;  // There are then more agents than pixels.
  const Agents& agents = c.state.agents;
  const Behaviour& behaviour = c.state.behaviour();
  const Bounds seen = canvas.view().visible.grown(1);
  int in_view = 0;
  for (int i = 0; i < agents.size(); ++i) in_view += seen.contains(agents.position(i)) ? 1 : 0;
  const int thinning = (in_view + most_shapes - 1) / most_shapes;
  if (thinning > 1) canvas.notice(cat("Drawing one agent in ", thinning, " at this zoom."));
  const auto [size, is_coloured_by_heading] = look_of(c, canvas);
  if (is_coloured_by_heading) canvas.notice("An agent's colour shows which way it is heading.");
  for (int i = 0; i < agents.size(); ++i) {
    const Vec2 at = agents.position(i);
    if (!seen.contains(at) || (thinning > 1 && agents.id[i] % thinning != 0)) continue;
    if (c.params.model == Model::continuum) {
      pen.disc(at, size * 0.7, behaviour.hue_of(agents.tag[i]));
      continue;
    }
    const Hue hue = is_coloured_by_heading
                        ? group_hues[(agents.vx[i] < 0 ? 1 : 0) + (agents.vy[i] < 0 ? 2 : 0)]
                        : behaviour.hue_of(agents.tag[i]);
    pen.triangle(at, unit_or(agents.velocity(i), {1, 0}) * size, size * 0.6, hue);
  }
}

void draw_wakes(ConstContext c, sim::Pen& pen) {
  constexpr int most_wakes = 20'000;
  constexpr int pieces = 3;  // Each fainter than the last.
  constexpr double seconds = 0.5;
  constexpr double opacity = 0.55;
  const Agents& agents = c.state.agents;
  const int thinning = agents.size() / most_wakes + 1;
  const Bounds world = ground_of(c).bounds();
  for (int i = 0; i < agents.size(); ++i) {
    if (agents.id[i] % thinning != 0) continue;
    const Hue hue = c.state.behaviour().hue_of(agents.tag[i]);
    Vec2 from = agents.position(i);
    for (int left = pieces; left > 0; --left) {
      const Vec2 to = from - agents.velocity(i) * (seconds / pieces);
      if (!world.contains(to)) break;
      pen.line(from, to, {hue, opacity * left / pieces});
      from = to;
    }
  }
}

void draw_as_goop(ConstContext c, sim::Canvas& canvas) {
  constexpr double drop_radius = 0.6;
  if (!canvas.layer("metaballs") && !canvas.layer("metaball-cells")) return;
  std::array<std::vector<Ball>, sim::hue_count> by_hue;
  const Agents& agents = c.state.agents;
  const Behaviour& behaviour = c.state.behaviour();
  for (int i = 0; i < agents.size(); ++i)
    add_drop(by_hue[static_cast<int>(behaviour.hue_of(agents.tag[i]))], canvas, agents.position(i),
             agents.velocity(i), drop_radius);
  for (int hue = 0; hue < sim::hue_count; ++hue)
    draw_goop(canvas, by_hue[hue], {.hue = static_cast<Hue>(hue)});
}

void draw_passing(ConstContext c, sim::Pen& pen) {
  const State& state = c.state;
  const Ground& land = ground_of(c);
  for (const Passing& obstacle : state.obstacles) {
    for (const Cell cell : land.cells_in(obstacle.disc)) pen.cell(cell, {Hue::red, 0.6});
    pen.label(obstacle.disc.at,
              cat(fixed_text(static_cast<double>(obstacle.until - c.tick) * sim::tick_seconds, 1), " s"));
  }
  for (const Passing& lure : state.lures)
    pen.disc(lure.disc.at, lure.disc.radius, {lure.strength > 0 ? Hue::green : Hue::red, 0.7}, 1.5);
}

void draw_forces(ConstContext c, sim::Canvas& canvas, sim::Pen& pen, int index) {
  const Vec2 at = c.state.agents.position(index);
  c.state.behaviour().draw_why(c, canvas, pen, index);
  for (const Reason& reason : c.state.behaviour().reasons(c, index)) {
    const Vec2 arrow = limited(reason.force * arrow_scale(c, canvas), canvas.at_least(6, 90));
    if (length(reason.force) > 1e-3) pen.arrow(at, at + arrow, reason.hue, 2);
  }
}

}  // namespace

void Scene::draw(ConstContext c, sim::Canvas& canvas) {
  const State& state = c.state;
  state.behaviour().draw_fields(c, canvas);
  draw_as_goop(c, canvas);
  if (auto pen = canvas.layer("wakes")) draw_wakes(c, *pen);
  if (auto pen = canvas.layer("agents")) draw_agents(c, canvas, *pen);
  if (auto pen = canvas.layer("places")) {
    draw_passing(c, *pen);
    state.behaviour().draw_places(canvas, *pen);
  }
  if (canvas.view().cursor || canvas.view().selection) {
    for (int i = 0; i < state.agents.size(); ++i)
      canvas.agent(state.agents.id[i], state.agents.position(i), 2 * body_radius);
  }
  const int selected = state.agents.index_of(canvas.view().selected_agent());
  if (auto pen = canvas.layer("forces"); pen && selected >= 0) draw_forces(c, canvas, *pen, selected);
  if (state.agents.size() == 0)
    canvas.notice("There are no agents. Add some on open cells, undo, or restart.", sim::Tone::hint);
}

}  // namespace sandpit::scenes::swarm
