#include "scenes/swarm/swarm.hpp"

namespace sandpit::scenes::swarm {
namespace {

constexpr double fear_radius = 9;
constexpr std::size_t most_passing = 256;  // Every agent looks at every lure.

sim::Tick expiry(sim::Tick now, double seconds) {
  return now + std::max<sim::Tick>(std::llround(seconds * sim::ticks_per_second), 1);
}

void add_passing(std::vector<Passing>& all, const Passing& added) {
  if (all.size() >= most_passing) all.erase(all.begin());
  all.push_back(added);
}

void check_on_map(Scene::Context c, Vec2 at) { c.map.check_contains(cell_at(at)); }

/// In a wall, nobody could reach it.
Vec2 out_of_walls(Scene::Context c, Vec2 at) {
  check_on_map(c, at);
  return c.map.is_open(cell_at(at)) ? at : centre_of(c.map.nearest_open(cell_at(at)).value_or(cell_at(at)));
}

void clear_walls(Scene::Context c) {
  const Ground& land = ground_of(c);
  land.evict(c.state.agents);
  land.evict(c.state.predators);
}

/// It heads for the nearest agent, and turns more widely than they do, so they get away.
void hunt(Scene::Context c, const Ground& land) {
  Agents& predators = c.state.predators;
  const Agents& prey = c.state.agents;
  for (int i = 0; i < predators.size(); ++i) {
    const Vec2 at = predators.position(i);
    Vec2 way;
    double nearest = std::numeric_limits<double>::infinity();
    for (int other = 0; other < prey.size(); ++other) {
      const Vec2 offset = prey.position(other) - at;
      if (dot(offset, offset) < nearest) nearest = dot(way = offset, offset);
    }
    const Vec2 heading =
        unit_or(predators.velocity(i)) + (unit_or(way) * 2 + land.wall_push(at) * 6) * step_seconds;
    predators.set_velocity(i, unit_or(heading, {1, 0}) * (c.params.speed * 1.25));
    land.move(predators, i, 0.5);
  }
}

void take_in_arrivals(Scene::Context c, const Ground& land, const Continuum::Goals& goals) {
  State& state = c.state;
  bool is_blocked = false;  // An entrance, so that someone may have been put into a wall.
  state.agents.remove_if([&](int i) {
    const int group = state.agents.tag[i];
    if (goals[group].empty() || c.scratch.continuum.potential(group).at(state.agents.cell(i)) > 0)
      return false;
    ++state.arrived;
    const auto entrance = std::ranges::find(state.entrances, group, &Zone::group);
    if (!c.params.reenter || entrance == state.entrances.end()) return true;
    const std::optional<Vec2> place = open_place(state.random, land, entrance->area);
    is_blocked = is_blocked || !place;
    state.agents.set_position(i, place ? *place : land.bounds().grown(-0.5).clamp(entrance->area.centre()));
    return false;
  });
  if (is_blocked) land.evict(state.agents);
}

}  // namespace

void Passing::fields(Archive& a) {
  a("at", disc.at);
  a("radius", disc.radius);
  a("strength", strength);
  a("until", until);
}

void Zone::fields(Archive& a) {
  a("min", area.min);
  a("max", area.max);
  a("group", group);
}

void State::fields(Archive& a) {
  a("agents", agents);
  a("random", random);
  a("obstacles", obstacles);
  a("lures", lures);
  a("targets", targets);
  a("predators", predators);
  a("field", field);
  a("colony", colony);
  a("goals", goals);
  a("entrances", entrances);
  a("arrived", arrived);
  a.counter("neighbours", census.neighbours);
  a.counter("pair_checks", census.checks);
}

const Ground& ground_of(Scene::ConstContext c) {
  std::vector<Disc> discs;
  discs.reserve(c.state.obstacles.size());
  for (const Passing& obstacle : c.state.obstacles) discs.push_back(obstacle.disc);
  c.scratch.ground.update(c.map, discs);
  return c.scratch.ground;
}

Pulls pulls_of(const State& state, std::uint64_t seed, sim::Tick tick) {
  constexpr int whim_ticks = 16;
  Pulls pulls{.seed = Random::mix(Random::mix(seed) + tick / whim_ticks)};
  for (const Vec2 target : state.targets) pulls.targets.push_back({target});
  for (const Passing& lure : state.lures) pulls.lures.push_back({lure.disc, lure.strength});
  for (int i = 0; i < state.predators.size(); ++i)
    pulls.lures.push_back({{state.predators.position(i), fear_radius}, -2});
  return pulls;
}

Continuum::Goals goal_cells(const State& state, const Ground& ground) {
  Continuum::Goals goals;
  for (const Zone& goal : state.goals) {
    // Drawn in from the edges, which lie between cells.
    const Cell first = cell_at(ground.bounds().grown(-0.5).clamp(goal.area.grown(-0.25).min));
    const Cell last = cell_at(ground.bounds().grown(-0.5).clamp(goal.area.grown(-0.25).max));
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) goals[goal.group].push_back({x, y});
    }
  }
  return goals;
}

void Scene::apply(Context c, const SetGoal& command) {
  const Vec2 at = out_of_walls(c, command.at);
  if (c.params.model == Model::pheromones) {
    c.state.colony.nest.at = at;
  } else if (c.params.model == Model::continuum) {
    const Vec2 centre = centre_of(cell_at(at));
    std::erase_if(c.state.goals, [&command](const Zone& goal) { return goal.group == command.group - 1; });
    c.state.goals.push_back({Bounds{centre, centre}.grown(1.5), command.group - 1});
  } else {
    c.state.targets = {at};
  }
}

void Scene::apply(Context c, const AddFood& command) {
  const Vec2 at = out_of_walls(c, command.at);
  c.state.colony.piles.push_back({{at, 2.5}, command.amount});
}

void Scene::apply(Context c, const AddObstacle& command) {
  check_on_map(c, command.at);
  add_passing(c.state.obstacles, {{command.at, command.radius}, 0, expiry(c.tick, command.seconds)});
  clear_walls(c);
}

void Scene::add_lure(Context c, Disc disc, double strength, double seconds) {
  check_on_map(c, disc.at);
  // A drag moves one lure along, and does not pile them up.
  std::erase_if(c.state.lures, [&](const Passing& old) {
    return old.strength == strength && distance(old.disc.at, disc.at) < disc.radius / 2;
  });
  add_passing(c.state.lures, {disc, strength, expiry(c.tick, seconds)});
}

void Scene::apply(Context c, const AddAgents& command) {
  check_on_map(c, command.at);
  State& state = c.state;
  if (state.agents.size() + command.count > max_agents)
    throw InputError(cat("a swarm holds at most ", max_agents, " agents"));
  const Ground& land = ground_of(c);
  std::vector<Cell> cells = land.cells_in({centre_of(cell_at(command.at)), command.radius});
  std::erase_if(cells, [&land](Cell cell) { return !land.is_open(cell); });
  const int tag = c.params.model == Model::pheromones  ? Colony::newcomer
                  : c.params.model == Model::continuum ? command.group - 1
                                                       : 0;
  for (int i = 0; i < command.count && !cells.empty(); ++i) {
    const Vec2 centre = centre_of(state.random.pick(cells));
    const Vec2 at = centre + noise(state.random.next(), 0) * 0.49;
    state.agents.add(at, random_heading(state.random) * c.params.speed, tag);
  }
}

void Scene::apply(Context c, const Remove& command) {
  State& state = c.state;
  const Disc disc{command.at, command.radius};
  state.agents.remove_if([&](int i) { return disc.contains(state.agents.position(i)); });
  std::erase_if(state.colony.piles, [disc](const Food& pile) { return disc.contains(pile.disc.at); });
  std::erase_if(state.obstacles, [disc](const Passing& obstacle) { return disc.contains(obstacle.disc.at); });
  std::erase_if(state.targets, [disc](Vec2 target) { return disc.contains(target); });
}

void Scene::react(Context c, sim::Change change) {
  State& state = c.state;
  if (change.name == "predator") {
    state.predators = {};
    if (c.params.predator && c.params.model == Model::flock) state.predators.add({0, 0}, {1, 1});
  } else if (change.kind != sim::Change::Kind::map) {
    return;
  }
  clear_walls(c);
  if (c.params.model == Model::vector_map) state.field.conform(ground_of(c));
  if (c.params.model == Model::pheromones) state.colony.conform(ground_of(c));
}

void Scene::step(Context c) {
  State& state = c.state;
  const Params& params = c.params;
  for (auto* all : {&state.obstacles, &state.lures})
    std::erase_if(*all, [&c](const Passing& one) { return one.until <= c.tick; });
  const Ground& land = ground_of(c);
  const Pulls pulls = pulls_of(state, c.seed, c.tick);
  switch (params.model) {
    case Model::flock:
      state.census =
          c.scratch.flock.step(state.agents, land, params.shared_into(params.flock), pulls, params.search);
      return hunt(c, land);
    case Model::vector_map:
      return state.field.step(state.agents, land, params.shared_into(params.field), pulls);
    case Model::pheromones:
      return state.colony.step(state.agents, land, params.shared_into(params.ants), pulls);
    case Model::continuum: {
      const Continuum::Goals goals = goal_cells(state, land);
      c.scratch.continuum.step(state.agents, land, goals, params.shared_into(params.continuum), pulls);
      return take_in_arrivals(c, land, goals);
    }
  }
}

void Scene::validate(ConstContext c) {
  const State& state = c.state;
  const Model model = c.params.model;
  const auto is_near = [](Vec2 at) { return std::abs(at.x) + std::abs(at.y) < 1e5; };
  const auto is_disc = [&](const auto& one) {
    return is_near(one.disc.at) && one.disc.radius >= 0.5 && one.disc.radius < 1e3;
  };
  const auto is_passing = [&](const Passing& one) {
    return is_disc(one) && std::abs(one.strength) <= 1 && sim::are_counts(one.until);
  };
  const auto is_group = [](int group) { return group >= 0 && group < Continuum::max_groups; };
  const auto is_zone = [&](const Zone& zone) {
    return is_group(zone.group) && is_near(zone.area.min) && is_near(zone.area.max);
  };
  sim::require(
      state.obstacles.size() + state.lures.size() <= 2 * most_passing &&
          std::ranges::all_of(state.obstacles, is_passing) && std::ranges::all_of(state.lures, is_passing) &&
          std::ranges::all_of(state.colony.piles, is_disc) && std::ranges::all_of(state.targets, is_near) &&
          is_near(state.colony.nest.at) && state.colony.nest.radius < 1e3,
      "obstacles, lures, food and targets are of a sane place and size");
  sim::require(std::ranges::all_of(state.goals, is_zone) && std::ranges::all_of(state.entrances, is_zone) &&
                   state.goals.size() <= Continuum::max_groups &&
                   (model != Model::continuum || std::ranges::all_of(state.agents.tag, is_group)),
               "there are at most four groups");
  const Ground& land = ground_of(c);
  for (const Agents* agents : {&state.agents, &state.predators})
    sim::require(agents->is_sound() && land.holds(*agents), "every agent is on an open cell");
  sim::require(state.field.fits(land) && state.colony.fits(land) &&
                   state.colony.has_scents() == (model == Model::pheromones),
               "the fields fit the map");
  sim::require(sim::are_counts(state.arrived, state.colony.delivered) && state.predators.size() <= 1,
               "counts are in range");
}

std::vector<double> Scene::metrics(ConstContext c) {
  const State& state = c.state;
  const bool has_bodies = c.params.model == Model::vector_map || c.params.model == Model::continuum;
  const Census touching =
      has_bodies ? c.scratch.overlaps.visit(state.agents, ground_of(c).size(), {2 * body_radius, 0}, {}, {})
                 : Census();
  return {static_cast<double>(state.agents.size()),
          alignment_of(state.agents),
          static_cast<double>(state.census.neighbours) / std::max(state.agents.size(), 1),
          static_cast<double>(state.census.checks),
          static_cast<double>(touching.neighbours) / 2,
          static_cast<double>(state.colony.delivered),
          static_cast<double>(state.arrived)};
}

}  // namespace sandpit::scenes::swarm
