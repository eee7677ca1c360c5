#include "scenes/swarm/swarm.hpp"

#include "sandpit/core/crowd/measures.hpp"

namespace sandpit::scenes::swarm {
namespace {

constexpr std::size_t most_passing = 256;  // Every agent looks at every lure.

sim::Tick expiry(sim::Tick now, double seconds) {
  return now + std::max<sim::Tick>(std::llround(seconds * sim::ticks_per_second), 1);
}

void add_passing(std::vector<Passing>& all, const Passing& added) {
  if (all.size() >= most_passing) all.erase(all.begin());
  all.push_back(added);
}

void check_on_map(Context c, Vec2 at) { c.map.check_contains(cell_at(at)); }

/// In a wall, nobody could reach it.
Vec2 out_of_walls(Context c, Vec2 at) {
  check_on_map(c, at);
  return c.map.is_open(cell_at(at)) ? at : centre_of(c.map.nearest_open(cell_at(at)).value_or(cell_at(at)));
}

void clear_walls(Context c) {
  const Ground& land = ground_of(c);
  land.evict(c.state.agents);
  c.state.behaviour().conform(land);
}

/// The state's own model if it is that one, and otherwise `blank`.
template <class Kind>
Kind& held_or(State& state, Kind& blank) {
  Kind* held = std::get_if<Kind>(&state.model);
  return held != nullptr ? *held : blank;
}

}  // namespace

void Passing::fields(Archive& a) {
  a("at", disc.at);
  a("radius", disc.radius);
  a("strength", strength);
  a("until", until);
}

Behaviour& State::behaviour() {
  return std::visit([](Behaviour& held) -> Behaviour& { return held; }, model);
}

std::vector<Food>& State::food() {
  auto* ants = std::get_if<Foraging>(&model);
  return ants != nullptr ? ants->colony.piles : idle_food;
}

// Saves and hashes list the fields of every model, so those that are not in use are listed blank.
void State::fields(Archive& a) {
  std::tuple<Flocking, Streaming, Foraging, Marching> blanks;
  Flocking& flock = held_or(*this, std::get<Flocking>(blanks));
  Streaming& stream = held_or(*this, std::get<Streaming>(blanks));
  Marching& march = held_or(*this, std::get<Marching>(blanks));
  Colony& blank_colony = std::get<Foraging>(blanks).colony;
  blank_colony.piles = idle_food;

  a("agents", agents);
  a("random", random);
  a("obstacles", obstacles);
  a("lures", lures);
  a("targets", std::holds_alternative<Streaming>(model) ? stream.target.places : flock.target.places);
  a("predators", flock.predators);
  a("field", stream.field);
  a("colony", held_or(*this, std::get<Foraging>(blanks)).colony);
  a("goals", march.goals);
  a("entrances", march.entrances);
  a("arrived", march.arrived);
  a("trips", march.trips);
  a.counter("neighbours", flock.census.neighbours);
  a.counter("pair_checks", flock.census.checks);
  if (a.is_loading()) idle_food = blank_colony.piles;
}

bool is_sane(Vec2 place) { return std::abs(place.x) + std::abs(place.y) < 1e5; }
bool is_sane(Disc disc) { return is_sane(disc.at) && disc.radius >= 0.5 && disc.radius < 1e3; }

const Ground& ground_of(ConstContext c) {
  std::vector<Disc> discs;
  discs.reserve(c.state.obstacles.size());
  for (const Passing& obstacle : c.state.obstacles) discs.push_back(obstacle.disc);
  c.scratch.ground.update(c.map, discs, c.params.wrap ? Edges::wrapping : Edges::walled);
  return c.scratch.ground;
}

Pulls pulls_of(ConstContext c, sim::Tick tick) {
  constexpr int whim_ticks = 16;
  constexpr Bounds roost_shares{{0.17, 0.17}, {0.83, 0.83}};
  const State& state = c.state;
  const Ground& land = ground_of(c);
  Pulls pulls{.seed = Random::mix(Random::mix(c.seed) + tick / whim_ticks),
              .step_seed = Random::mix(Random::mix(~c.seed) + tick),
              .period = land.period()};
  // A world that wraps has no edge to keep away from.
  if (!land.period()) pulls.roost = {part_of(land.bounds(), roost_shares), c.params.roost};
  for (const Passing& lure : state.lures) pulls.lures.push_back({lure.disc, lure.strength});
  state.behaviour().add_pulls(pulls);
  return pulls;
}

void Scene::apply(Context c, const SetGoal& command) {
  c.state.behaviour().set_goal(out_of_walls(c, command.at), command.group - 1);
}

void Scene::apply(Context c, const AddFood& command) {
  const Vec2 at = out_of_walls(c, command.at);
  c.state.food().push_back({{at, pile_radius}, command.amount});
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
  const int tag = state.behaviour().tag_of_newcomer(command.group - 1);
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
  std::erase_if(state.food(), [disc](const Food& pile) { return disc.contains(pile.disc.at); });
  std::erase_if(state.obstacles, [disc](const Passing& obstacle) { return disc.contains(obstacle.disc.at); });
  state.behaviour().remove(disc);
}

void Scene::react(Context c, sim::Change change) {
  if (change.kind == sim::Change::Kind::map) return clear_walls(c);
  c.state.behaviour().parameter_changed(c, change.name);
}

void Scene::step(Context c) {
  State& state = c.state;
  for (auto* all : {&state.obstacles, &state.lures})
    std::erase_if(*all, [&c](const Passing& one) { return one.until <= c.tick; });
  const Ground& land = ground_of(c);
  state.behaviour().step(c, land, pulls_of(ConstContext::of(c), c.tick));
}

void Scene::validate(ConstContext c) {
  const State& state = c.state;
  const auto is_pile = [](const Food& pile) { return is_sane(pile.disc); };
  const auto is_passing = [](const Passing& one) {
    return is_sane(one.disc) && std::abs(one.strength) <= 1 && sim::are_counts(one.until);
  };
  sim::require(state.obstacles.size() + state.lures.size() <= 2 * most_passing &&
                   std::ranges::all_of(state.obstacles, is_passing) &&
                   std::ranges::all_of(state.lures, is_passing) && std::ranges::all_of(state.food(), is_pile),
               "obstacles, lures and food are of a sane place and size");
  const Ground& land = ground_of(c);
  sim::require(state.agents.is_sound() && land.holds(state.agents), "every agent is on an open cell");
  state.behaviour().validate(c, land);
}

std::vector<double> Scene::metrics(ConstContext c) {
  const Agents& agents = c.state.agents;
  const Ground& land = ground_of(c);
  const Figures figures = c.state.behaviour().figures(c);
  return {static_cast<double>(agents.size()),
          alignment_of(agents),
          static_cast<double>(figures.census.neighbours) / std::max(agents.size(), 1),
          static_cast<double>(figures.census.checks),
          figures.overlaps,
          static_cast<double>(figures.delivered),
          static_cast<double>(figures.arrived),
          mean_speed_of(agents),
          density_of(agents, land),
          figures.travel_time,
          figures.lane_order,
          rotation_of(agents, land.bounds().centre())};
}

}  // namespace sandpit::scenes::swarm
