#include "sandpit/core/grid/shapes.hpp"
#include "sandpit/core/math/elementary.hpp"
#include "scenes/swarm/swarm.hpp"

namespace sandpit::scenes::swarm {
namespace {

/// A place given as shares of the width and the height.
Vec2 share_of(Bounds whole, double x, double y) {
  return whole.min + Vec2{whole.size().x * x, whole.size().y * y};
}
Bounds part_of(Bounds whole, Bounds shares) {
  return {share_of(whole, shares.min.x, shares.min.y), share_of(whole, shares.max.x, shares.max.y)};
}

constexpr double near_door = 0.5;  // Shares of the height.
constexpr double far_door = 0.16;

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

/// Returns where each group starts.
std::vector<Bounds> lay_out_flows(Scene::Context c, Bounds world) {
  const Flows flows = c.params.flows;
  const bool has_doors = c.params.layout == Layout::doors;
  const bool crosses = flows == Flows::crossing || flows == Flows::four_way;
  const double edge = crosses ? 0.33 : 0;  // Streams that cross are narrow, so that they can be seen to.
  const Vec2 depth{std::min(2 / world.size().x, 0.3), std::min(2 / world.size().y, 0.3)};
  const std::array<Bounds, 4> sides{{{{0, edge}, {depth.x, 1 - edge}},
                                     {{1 - depth.x, edge}, {1, 1 - edge}},
                                     {{edge, 0}, {1 - edge, depth.y}},
                                     {{edge, 1 - depth.y}, {1 - edge, 1}}}};
  const std::array<std::vector<int>, 4> sides_entered{{{0}, {0, 1}, {0, 2}, {0, 1, 2, 3}}};
  std::vector<Bounds> starts;
  for (const int side : sides_entered[static_cast<int>(flows)]) {
    const auto group = static_cast<int>(starts.size());
    Bounds goal = sides[side ^ 1];
    Bounds start = side < 2 ? Bounds{{0.02, edge}, {0.98, 1 - edge}} : Bounds{{edge, 0.02}, {1 - edge, 0.98}};
    if (has_doors && side < 2) {
      goal = {{goal.min.x, near_door - 0.1}, {goal.max.x, near_door + 0.1}};
      start = {{0.02 + 0.56 * side, 0.3}, {0.42 + 0.56 * side, 0.98}};
    }
    c.state.entrances.push_back({part_of(world, sides[side]), group});
    if (has_doors && side < 2) c.state.entrances.back().area.min.y = share_of(world, 0, 0.4).y;
    c.state.goals.push_back({part_of(world, goal), group});
    starts.push_back(part_of(world, start));
  }
  return starts;
}

Bounds lay_out_colony(Scene::Context c, const Ground& land) {
  const auto open_near = [&](double x, double y) {
    const Cell wanted = cell_at(share_of(land.bounds(), x, y));
    return land.bounds().clamp(centre_of(c.map.nearest_open(wanted).value_or(wanted)));
  };
  Colony& colony = c.state.colony;
  const bool has_doors = c.params.layout == Layout::doors;
  colony.nest = {open_near(has_doors ? 0.25 : 0.14, near_door), 2.5};
  const std::vector<Vec2> places = has_doors ? std::vector<Vec2>{{0.75, near_door}}
                                             : std::vector<Vec2>{{0.5, 0.14}, {0.86, 0.46}, {0.58, 0.86}};
  for (const Vec2 place : places) colony.piles.push_back({{open_near(place.x, place.y), 2.5}, c.params.food});
  return Bounds{colony.nest.at, colony.nest.at}.grown(1.7);
}

}  // namespace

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

void Scene::create(Context c) {
  State& state = c.state;
  const Model model = c.params.model;
  if (c.map.empty()) c.map = make_map(c.params);
  state.random = Random(c.seed);
  const Ground& land = ground_of(c);
  std::vector<Bounds> starts{land.bounds()};
  if (model == Model::continuum) starts = lay_out_flows(c, land.bounds());
  if (model == Model::pheromones) starts = {lay_out_colony(c, land)};
  const bool flies = model == Model::flock || model == Model::vector_map;
  const Bounds clump = part_of(land.bounds(), {{0.45, 0.45}, {0.55, 0.55}});
  for (int i = 0; i < c.params.agents; ++i) {
    const int group = i % static_cast<int>(starts.size());
    const Bounds area = flies && i < c.params.clumped * c.params.agents ? clump : starts[group];
    const Vec2 at = open_place(state.random, land, area).value_or(land.bounds().clamp(area.centre()));
    state.agents.add(at, model == Model::continuum ? Vec2() : random_heading(state.random) * c.params.speed,
                     group);
  }
  land.evict(state.agents);
  if (model == Model::flock)
    state.census = c.scratch.flock.census(state.agents, land, c.params.flock, c.params.search);
  react(c, {sim::Change::Kind::parameter, "predator"});
}

}  // namespace sandpit::scenes::swarm
