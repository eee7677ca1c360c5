#include "sandpit/core/grid/shapes.hpp"
#include "sandpit/core/math/elementary.hpp"
#include "scenes/swarm/swarm.hpp"

namespace sandpit::scenes::swarm {
namespace {

constexpr double far_door = 0.16;  // Of the height.

Map make_map(const Params& params) {
  Map map(params.width, params.height);
  const auto cell = [&map](double x, double y) { return cell_at(share_of(map.bounds(), x, y)); };
  if (params.layout == Layout::pillars) {
    const int size = std::max(std::min(params.width, params.height) / 9, 1);
    for (const Cell at :
         {cell(0.3, 0.28), cell(0.36, 0.72), cell(0.52, 0.46), cell(0.68, 0.22), cell(0.72, 0.7)})
      map.paint(stroke_runs(at, at, size), wall);
  } else if (params.layout == Layout::doors) {
    const int middle = params.width / 2;
    map.paint(rectangle_runs({middle - 1, 0}, {middle, params.height - 1}, true), wall);
    for (const double door : {near_door, far_door})
      map.paint(rectangle_runs({middle - 1, cell(0, door).y - 2}, {middle, cell(0, door).y + 1}, true),
                ground);
  }
  return map;
}

void add_agent(Context c, const Ground& land, Bounds area, int tag, bool is_moving) {
  State& state = c.state;
  const Vec2 at = open_place(state.random, land, area).value_or(land.bounds().clamp(area.centre()));
  state.agents.add(at, is_moving ? random_heading(state.random) * c.params.speed : Vec2(), tag);
}

}  // namespace

Vec2 share_of(Bounds whole, double x, double y) {
  return whole.min + Vec2{whole.size().x * x, whole.size().y * y};
}

Bounds part_of(Bounds whole, Bounds shares) {
  return {share_of(whole, shares.min.x, shares.min.y), share_of(whole, shares.max.x, shares.max.y)};
}

std::optional<Vec2> open_place(Random& random, const Ground& ground, Bounds area) {
  constexpr int tries = 24;
  for (int i = 0; i < tries; ++i) {
    const double x = random.uniform(area.min.x, area.max.x);
    const Vec2 at{x, random.uniform(area.min.y, area.max.y)};
    if (ground.is_open(cell_at(at))) return at;
  }
  return std::nullopt;
}

Vec2 random_heading(Random& random) { return math::direction(random.uniform(0, 2 * math::pi)); }

void scatter_agents(Context c) {
  const Ground& land = ground_of(c);
  const Bounds clump = part_of(land.bounds(), {{0.45, 0.45}, {0.55, 0.55}});
  for (int i = 0; i < c.params.agents; ++i)
    add_agent(c, land, i < c.params.clumped * c.params.agents ? clump : land.bounds(), 0, true);
  land.evict(c.state.agents);
}

void start_agents(Context c, const std::vector<Bounds>& starts, bool are_moving) {
  const Ground& land = ground_of(c);
  for (int i = 0; i < c.params.agents; ++i) {
    const int group = i % static_cast<int>(starts.size());
    add_agent(c, land, starts[group], group, are_moving);
  }
  land.evict(c.state.agents);
}

State Scene::empty_state(const Params& params) {
  switch (params.model) {
    case Model::vector_map: return {.model = Streaming()};
    case Model::pheromones: return {.model = Foraging()};
    case Model::continuum: return {.model = Marching()};
    case Model::flock:
    case Model::vicsek: break;
  }
  return {.model = Flocking()};
}

void Scene::create(Context c) {
  if (c.map.empty()) c.map = make_map(c.params);
  c.state.random = Random(c.seed);
  c.state.behaviour().create(c);
}

}  // namespace sandpit::scenes::swarm
