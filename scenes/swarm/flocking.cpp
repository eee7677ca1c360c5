#include "sandpit/core/math/elementary.hpp"
#include "scenes/crowd_drawing.hpp"
#include "scenes/swarm/swarm.hpp"

namespace sandpit::scenes::swarm {
namespace {

using sim::Hue;

constexpr double fear_radius = 9;
constexpr double fear_strength = 2;
/// Beyond any id of the swarm's own.
constexpr int predator_id = std::numeric_limits<int>::max();

std::vector<int> neighbours_of(ConstContext c, int index) {
  const Agents& agents = c.state.agents;
  const std::int64_t radius = c.params.flock.reach().radius;
  const Period period = ground_of(c).period();
  std::vector<int> found;
  for (int i = 0; i < agents.size(); ++i) {
    const Cell offset =
        period.short_way_in_units({agents.x[i] - agents.x[index], agents.y[i] - agents.y[index]});
    if (i != index && squared_distance(offset, {}) < radius * radius) found.push_back(i);
  }
  return found;
}

void draw_partitions(ConstContext c, sim::Canvas& canvas, sim::Pen& pen) {
  const Ground& land = ground_of(c);
  if (c.params.search.structure == Structure::quadtree) {
    c.scratch.drawn_tree.build(c.state.agents, land.size(), c.params.search.leaf_capacity);
    return draw_quadtree(canvas, pen, c.scratch.drawn_tree, 0.3);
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

/// From `at`; zero if there is none.
Vec2 offset_to_nearest(const Agents& agents, Vec2 at, Period period) {
  Vec2 nearest;
  double least = std::numeric_limits<double>::infinity();
  for (int i = 0; i < agents.size(); ++i) {
    const Vec2 offset = period.short_way(agents.position(i) - at);
    if (dot(offset, offset) >= least) continue;
    least = dot(offset, offset);
    nearest = offset;
  }
  return nearest;
}

}  // namespace

void Flocking::create(Context c) {
  scatter_agents(c);
  census = c.scratch.flock.census(c.state.agents, ground_of(c), c.params.flock, c.params.search);
  release_predator(c);
}

void Flocking::parameter_changed(Context c, std::string_view name) {
  if (name == "predator") release_predator(c);
}

void Flocking::release_predator(Context c) {
  predators = {};
  if (c.params.predator) predators.add({0, 0}, {1, 1});
  conform(ground_of(c));
}

void Flocking::step(Context c, const Ground& land, const Pulls& pulls) {
  const Params& params = c.params;
  if (params.model == Model::vicsek) {
    const VicsekRules rules{params.speed, params.flock.radius, params.flock.noise, params.flock.target};
    census = c.scratch.vicsek.step(c.state.agents, land, rules, pulls, params.search);
  } else {
    census =
        c.scratch.flock.step(c.state.agents, land, params.shared_into(params.flock), pulls, params.search);
  }
  hunt(c, land);
}

/// It heads for the nearest agent, and turns more widely than they do, so they get away.
void Flocking::hunt(Context c, const Ground& land) {
  constexpr double turn_to_prey = 2;  // Radians a second, roughly.
  constexpr double turn_from_walls = 6;
  constexpr double speed_ratio = 1.25;
  constexpr double bounce = 0.5;
  for (int i = 0; i < predators.size(); ++i) {
    const Vec2 at = predators.position(i);
    const Vec2 turn = unit_or(offset_to_nearest(c.state.agents, at, land.period())) * turn_to_prey +
                      land.wall_push(at) * turn_from_walls;
    const Vec2 heading = unit_or(predators.velocity(i)) + turn * step_seconds;
    predators.set_velocity(i, unit_or(heading, {1, 0}) * (c.params.speed * speed_ratio));
    land.move(predators, i, bounce);
  }
}

void Flocking::add_pulls(Pulls& pulls) const {
  target.add_to(pulls);
  for (int i = 0; i < predators.size(); ++i)
    pulls.lures.push_back({{predators.position(i), fear_radius}, -fear_strength});
}

void Flocking::validate(ConstContext /*c*/, const Ground& land) const {
  sim::require(target.is_sound(), "the target is in a sane place");
  sim::require(predators.size() <= 1 && predators.is_sound() && land.holds(predators),
               "there is at most one predator, on an open cell");
}

Figures Flocking::figures(ConstContext /*c*/) const { return {.census = census}; }

double Flocking::spacing(ConstContext c) const {
  const double in_reach = 1 + static_cast<double>(std::max<std::int64_t>(census.neighbours, 0)) /
                                  std::max(c.state.agents.size(), 1);
  return c.params.flock.radius * std::sqrt(math::pi / in_reach);
}

void Flocking::describe(int /*tag*/, sim::Agent& agent) const {
  agent.name = "boid";
  agent.state = "flocking";
}

void Flocking::visit_other_agents(const sim::AgentVisitor& visit) const {
  for (int i = 0; i < predators.size(); ++i)
    visit({predator_id, "predator", 1, predators.position(i), predators.velocity(i), "hunting"});
}

void Flocking::draw_fields(ConstContext c, sim::Canvas& canvas) const {
  constexpr int most_for_brute_force = 20'000;
  if (auto pen = canvas.layer("partitions")) draw_partitions(c, canvas, *pen);
  if (c.params.search.structure == Structure::brute && c.state.agents.size() > most_for_brute_force)
    canvas.notice("Brute force tests every pair, so each tick takes a while.", sim::Tone::warning);
}

void Flocking::draw_places(sim::Canvas& canvas, sim::Pen& pen) const {
  target.draw(canvas, pen);
  const double size = canvas.at_least(1.2, 9);
  for (int i = 0; i < predators.size(); ++i)
    pen.triangle(predators.position(i), unit_or(predators.velocity(i), {1, 0}) * size, size * 0.6, Hue::red);
}

void Flocking::draw_why(ConstContext c, sim::Canvas& canvas, sim::Pen& pen, int index) const {
  const Agents& agents = c.state.agents;
  pen.disc(agents.position(index), c.params.flock.radius, {Hue::ink, 0.6}, 1);
  if (c.params.model == Model::flock)
    pen.disc(agents.position(index), c.params.flock.radius * c.params.flock.personal_space, {Hue::red, 0.6},
             1);
  for (const int other : neighbours_of(c, index))
    pen.disc(agents.position(other), canvas.at_least(0.2, 2), Hue::ink);
}

std::vector<Reason> Flocking::reasons(ConstContext c, int index) const {
  if (c.params.model == Model::vicsek) return {};  // It sets headings, and has no forces.
  const Forces f = forces_on(index, c.state.agents, ground_of(c), c.params.shared_into(c.params.flock),
                             pulls_of(c, c.tick + 1));
  return {{"Separation", f.separation, Hue::red}, {"Alignment", f.alignment, Hue::green},
          {"Cohesion", f.cohesion, Hue::purple},  {"Walls", f.walls, Hue::grey},
          {"Target", f.target, Hue::yellow},      {"Lures, predator", f.lures, Hue::orange}};
}

void Flocking::inspect_agent(ConstContext c, int index, sim::Section& section) const {
  section.row("Neighbours", neighbours_of(c, index).size());
}

}  // namespace sandpit::scenes::swarm
