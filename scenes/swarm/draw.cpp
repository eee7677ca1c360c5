#include "scenes/crowd_drawing.hpp"
#include "scenes/swarm/swarm.hpp"

namespace sandpit::scenes::swarm {
namespace {

using sim::Hue;

Hue hue_of(Scene::ConstContext c, int index) {
  const int tag = c.state.agents.tag[index];
  if (c.params.model == Model::pheromones) return Colony::carries(tag) ? Hue::yellow : Hue::ink;
  return c.params.model == Model::continuum ? group_hues[tag] : Hue::sky;
}

void draw_agents(Scene::ConstContext c, sim::Canvas& canvas, sim::Pen& pen) {
  constexpr int most_shapes = 150'000;  // There are then more agents than pixels.
  const Agents& agents = c.state.agents;
  const Bounds seen = canvas.view().visible.grown(1);
  int in_view = 0;
  for (int i = 0; i < agents.size(); ++i) in_view += seen.contains(agents.position(i)) ? 1 : 0;
  const int thinning = (in_view + most_shapes - 1) / most_shapes;
  if (thinning > 1) canvas.notice(cat("Drawing one agent in ", thinning, " at this zoom."));
  const bool are_specks = canvas.view().points_per_cell < 3.5 && c.params.model == Model::flock;
  if (are_specks) canvas.notice("Coloured by heading at this zoom.");
  const double size =
      canvas.at_least(c.params.model == Model::pheromones ? 0.32 : 2 * body_radius, are_specks ? 1 : 2.5);
  for (int i = 0; i < agents.size(); ++i) {
    const Vec2 at = agents.position(i);
    if (!seen.contains(at) || (thinning > 1 && agents.id[i] % thinning != 0)) continue;
    if (c.params.model == Model::continuum) {
      pen.disc(at, size * 0.7, hue_of(c, i));
      continue;
    }
    // Too small to show a heading by shape, they show it by colour.
    const Hue hue =
        are_specks ? group_hues[(agents.vx[i] < 0 ? 1 : 0) + (agents.vy[i] < 0 ? 2 : 0)] : hue_of(c, i);
    pen.triangle(at, unit_or(agents.velocity(i), {1, 0}) * size, size * 0.6, hue);
  }
}

void draw_goop(Scene::ConstContext c, sim::Canvas& canvas) {
  if (!canvas.layer("metaballs") && !canvas.layer("metaball-cells")) return;
  std::array<std::vector<Ball>, sim::hue_count> by_hue;
  const Agents& agents = c.state.agents;
  for (int i = 0; i < agents.size(); ++i)
    by_hue[static_cast<int>(hue_of(c, i))].push_back(visible_ball(canvas, agents.position(i), 0.55));
  for (int hue = 0; hue < sim::hue_count; ++hue) draw_metaballs(canvas, by_hue[hue], static_cast<Hue>(hue));
}

void draw_partitions(Scene::ConstContext c, sim::Canvas& canvas, sim::Pen& pen) {
  const Ground& land = ground_of(c);
  if (c.params.search.structure == Structure::quadtree) {
    c.scratch.drawn_tree.build(c.state.agents, land.size(), c.params.search.leaf_capacity);
    return draw_quadtree(canvas, pen, c.scratch.drawn_tree, 0.55);
  }
  const double side = static_cast<double>(Partition::side_for(c.state.agents.size(), land.size(),
                                                              c.params.flock.reach().radius)) /
                      units_per_cell;
  if (c.params.search.structure != Structure::grid || side < canvas.at_least(0, 6)) return;
  const Bounds world = land.bounds();
  for (int line = 1; line * side < std::max(world.size().x, world.size().y); ++line) {
    const double at = world.min.x + line * side;
    if (at < world.max.x) pen.line({at, world.min.y}, {at, world.max.y}, {Hue::ink, 0.1}, 1);
    if (at < world.max.y) pen.line({world.min.x, at}, {world.max.x, at}, {Hue::ink, 0.1}, 1);
  }
}

void draw_places(Scene::ConstContext c, sim::Canvas& canvas, sim::Pen& pen) {
  const State& state = c.state;
  const Ground& land = ground_of(c);
  for (const Passing& obstacle : state.obstacles) {
    for (const Cell cell : land.cells_in(obstacle.disc)) pen.cell(cell, {Hue::red, 0.6});
    pen.label(obstacle.disc.at,
              cat(fixed_text(static_cast<double>(obstacle.until - c.tick) * sim::tick_seconds, 1), " s"));
  }
  for (const Passing& lure : state.lures)
    pen.disc(lure.disc.at, lure.disc.radius, {lure.strength > 0 ? Hue::green : Hue::red, 0.7}, 1.5);
  for (const Vec2 target : state.targets) {
    pen.disc(target, canvas.at_least(1, 8), Hue::yellow, 2);
    pen.disc(target, canvas.at_least(0.3, 2.5), Hue::yellow);
    canvas.handle(SetGoal::name, target);
  }
  for (const Zone& goal : state.goals) {
    draw_bounds(pen, goal.area, {group_hues[goal.group], 0.25});
    draw_bounds(pen, goal.area, group_hues[goal.group], 1.5);
  }
  if (c.params.model != Model::pheromones) return;
  const auto mark = [&pen](Disc disc, Hue hue, std::string text) {
    pen.disc(disc.at, disc.radius, {hue, 0.55});
    pen.disc(disc.at, disc.radius, hue, 2);
    pen.label(disc.at - Vec2{0, disc.radius + 0.4}, std::move(text), Hue::ink, true);
  };
  mark(state.colony.nest, Hue::blue, "nest");
  canvas.handle(SetGoal::name, state.colony.nest.at);
  for (const Food& pile : state.colony.piles) mark(pile.disc, Hue::green, cat(pile.amount));
}

void draw_why(Scene::ConstContext c, sim::Canvas& canvas, sim::Pen& pen, int index) {
  const Agents& agents = c.state.agents;
  const Vec2 at = agents.position(index);
  if (c.params.model == Model::flock) {
    pen.disc(at, c.params.flock.radius, {Hue::ink, 0.6}, 1);
    pen.disc(at, c.params.flock.radius * c.params.flock.personal_space, {Hue::red, 0.6}, 1);
    for (const int other : neighbours_of(c, index))
      pen.disc(agents.position(other), canvas.at_least(0.2, 2), Hue::ink);
  }
  const double scale = canvas.at_least(1.5, 24) / std::max(c.params.speed, 0.1);
  for (const Reason& reason : reasons_of(c, index)) {
    if (length(reason.force) > 1e-3)
      pen.arrow(at, at + limited(reason.force * scale, canvas.at_least(6, 90)), reason.hue, 2);
  }
  if (c.params.model == Model::pheromones) {
    for (const Colony::Feeler& feeler : c.state.colony.feelers(index, agents, ground_of(c), c.params.ants))
      pen.line(at, feeler.at, feeler.blocked ? Hue::red : Hue::green);
  }
  if (c.params.model == Model::continuum) pen.arrow(at, at + agents.velocity(index) * scale, Hue::ink, 2);
}

}  // namespace

void Scene::draw(ConstContext c, sim::Canvas& canvas) {
  const State& state = c.state;
  draw_fields(c, canvas);
  if (auto pen = canvas.layer("partitions"); pen && c.params.model == Model::flock)
    draw_partitions(c, canvas, *pen);
  draw_goop(c, canvas);
  if (auto pen = canvas.layer("agents")) draw_agents(c, canvas, *pen);
  if (auto pen = canvas.layer("places")) {
    draw_places(c, canvas, *pen);
    const double size = canvas.at_least(1.2, 9);
    for (int i = 0; i < state.predators.size(); ++i)
      pen->triangle(state.predators.position(i), unit_or(state.predators.velocity(i), {1, 0}) * size,
                    size * 0.6, Hue::red);
  }
  if (canvas.view().cursor || canvas.view().selection) {
    for (int i = 0; i < state.agents.size(); ++i)
      canvas.agent(state.agents.id[i], state.agents.position(i), 2 * body_radius);
  }
  const int selected = state.agents.index_of(canvas.view().selected_agent());
  if (auto pen = canvas.layer("forces"); pen && selected >= 0) draw_why(c, canvas, *pen, selected);
  if (state.agents.size() == 0)
    canvas.notice("There are no agents. Add some on open cells, undo, or restart.");
  if (c.params.model == Model::flock && c.params.search.structure == Structure::brute &&
      state.agents.size() > 20'000)
    canvas.notice("Brute force tests every pair, so each tick takes a while.", sim::Tone::warning);
  if (std::max(c.map.width(), c.map.height()) > Ground::max_side)
    canvas.notice(cat("Only the top left ", Ground::max_side, " cells a side are in play."),
                  sim::Tone::warning);
}

}  // namespace sandpit::scenes::swarm
