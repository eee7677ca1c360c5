#include <iterator>

#include "sandpit/core/crowd/measures.hpp"
#include "scenes/swarm/swarm.hpp"

namespace sandpit::scenes::swarm {
namespace {

std::vector<Cell> cells_of(const Zone& zone, const Ground& land) {
  // Drawn in from the edges, which lie between cells.
  const Cell first = cell_at(land.bounds().grown(-0.5).clamp(zone.area.grown(-0.25).min));
  const Cell last = cell_at(land.bounds().grown(-0.5).clamp(zone.area.grown(-0.25).max));
  std::vector<Cell> cells;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) cells.push_back({x, y});
  }
  return cells;
}

/// The way over the edge at which a goal lies. Zero for a goal that lies at none, or in a corner.
Vec2 way_out_of(Bounds goal, Bounds world) {
  const Bounds inner = world.grown(-0.5);
  const Cell out{(goal.max.x > inner.max.x ? 1 : 0) - (goal.min.x < inner.min.x ? 1 : 0),
                 (goal.max.y > inner.max.y ? 1 : 0) - (goal.min.y < inner.min.y ? 1 : 0)};
  return out.x != 0 && out.y != 0 ? Vec2() : centre_of(out);
}

/// Where a group walks when nobody is in its way.
struct Course {
  Bounds area;
  Vec2 way;
};

std::optional<Course> course_of(const Marching& march, int group) {
  const auto entrance = std::ranges::find(march.entrances, group, &Zone::group);
  const auto goal = std::ranges::find(march.goals, group, &Zone::group);
  if (entrance == march.entrances.end() || goal == march.goals.end()) return std::nullopt;
  const Bounds from = entrance->area;
  const Bounds to = goal->area;
  return Course{{{std::min(from.min.x, to.min.x), std::min(from.min.y, to.min.y)},
                 {std::max(from.max.x, to.max.x), std::max(from.max.y, to.max.y)}},
                unit_or(to.centre() - from.centre())};
}

}  // namespace

void Zone::fields(Archive& a) {
  a("min", area.min);
  a("max", area.max);
  a("group", group);
}

std::vector<Bounds> Marching::lay_out(const Params& params, Bounds world) {
  const Flows flows = params.flows;
  if (flows == Flows::corners) return lay_out_corners(world);
  const bool has_doors = params.layout == Layout::doors;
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
    entrances.push_back({part_of(world, sides[side]), group});
    if (has_doors && side < 2) entrances.back().area.min.y = share_of(world, 0, 0.4).y;
    goals.push_back({part_of(world, goal), group});
    starts.push_back(part_of(world, start));
  }
  return starts;
}

std::vector<Bounds> Marching::lay_out_corners(Bounds world) {
  constexpr double zone_side = 0.16;  // As shares of the world.
  constexpr double start_side = 0.4;
  constexpr std::array<Cell, Continuum::max_groups> corners{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}};
  const auto square = [world](Cell corner, double side) {
    const Vec2 first = centre_of(corner) * (1 - side);
    return part_of(world, {first, first + Vec2{side, side}});
  };
  std::vector<Bounds> starts;
  for (int group = 0; group < Continuum::max_groups; ++group) {
    entrances.push_back({square(corners[group], zone_side), group});
    goals.push_back({square(corners[group ^ 1], zone_side), group});
    starts.push_back(square(corners[group], start_side));
  }
  return starts;
}

void Marching::create(Context c) { start_agents(c, lay_out(c.params, ground_of(c).bounds()), false); }

ContinuumRules Marching::rules_of(const Params& params, const Ground& land) const {
  ContinuumRules rules = params.shared_into(params.continuum);
  if (!land.period() || !params.reenter) return rules;
  for (const Zone& goal : goals) rules.onward[goal.group] = way_out_of(goal.area, land.bounds());
  return rules;
}

Continuum::Goals Marching::goal_cells(const Ground& land) const {
  Continuum::Goals cells;
  for (const Zone& goal : goals)
    std::ranges::copy(cells_of(goal, land), std::back_inserter(cells[goal.group]));
  return cells;
}

void Marching::take_in_arrivals(Context c, const Ground& land, const Continuum::Goals& cells,
                                const ContinuumRules& rules) {
  State& state = c.state;
  bool is_blocked = false;  // An entrance, so that someone may have been put into a wall.
  state.agents.remove_if([&](int i) {
    const int group = state.agents.tag[i];
    const int id = state.agents.id[i];
    const bool walks_on = rules.onward[group] != Vec2();
    // Nobody moves a whole cell in a tick, and so nobody misses this line.
    const double past_halfway = dot(state.agents.position(i) - land.bounds().centre(), rules.onward[group]);
    if (walks_on && std::abs(past_halfway) < 1) trips.set_under_way(id, true);
    if (cells[group].empty() || c.scratch.continuum.potential(group).at(state.agents.cell(i)) > 0)
      return false;
    if (walks_on && !trips.is_under_way(id)) return false;
    ++arrived;
    trips.finish(id, c.tick);
    trips.set_under_way(id, !walks_on);
    if (walks_on) return false;
    const auto entrance = std::ranges::find(entrances, group, &Zone::group);
    if (!c.params.reenter || entrance == entrances.end()) return true;
    const std::optional<Vec2> place = open_place(state.random, land, entrance->area);
    is_blocked = is_blocked || !place;
    state.agents.set_position(i, place ? *place : land.bounds().grown(-0.5).clamp(entrance->area.centre()));
    return false;
  });
  if (is_blocked) land.evict(state.agents);
}

void Marching::let_in_newcomers(Context c, const Ground& land) const {
  const auto due_by = [&c](sim::Tick tick) {
    return std::floor(static_cast<double>(tick) * c.params.inflow / sim::ticks_per_second);
  };
  if (due_by(c.tick) == due_by(c.tick - 1)) return;
  Agents& agents = c.state.agents;
  for (const Zone& entrance : entrances) {
    const std::vector<Cell> cells = cells_of(entrance, land);
    auto room = std::ranges::count_if(cells, [&land](Cell cell) { return land.is_open(cell); });
    for (int i = 0; i < agents.size(); ++i) room -= entrance.area.contains(agents.position(i)) ? 1 : 0;
    if (room <= 0 || agents.size() >= max_agents) continue;
    if (const auto place = open_place(c.state.random, land, entrance.area))
      agents.add(*place, {}, entrance.group);
  }
}

void Marching::step(Context c, const Ground& land, const Pulls& pulls) {
  const Continuum::Goals cells = goal_cells(land);
  const ContinuumRules rules = rules_of(c.params, land);
  trips.enrol(c.state.agents, c.tick - 1);
  c.scratch.continuum.step(c.state.agents, land, cells, rules, pulls);
  take_in_arrivals(c, land, cells, rules);
  let_in_newcomers(c, land);
}

void Marching::set_goal(Vec2 at, int group) {
  constexpr double goal_reach = 1.5;
  const Vec2 centre = centre_of(cell_at(at));
  std::erase_if(goals, [group](const Zone& goal) { return goal.group == group; });
  goals.push_back({Bounds{centre, centre}.grown(goal_reach), group});
}

void Marching::validate(ConstContext c, const Ground& /*land*/) const {
  const auto is_group = [](int group) { return group >= 0 && group < Continuum::max_groups; };
  const auto is_zone = [&](const Zone& zone) {
    return is_group(zone.group) && is_sane(zone.area.min) && is_sane(zone.area.max);
  };
  sim::require(std::ranges::all_of(goals, is_zone) && std::ranges::all_of(entrances, is_zone) &&
                   goals.size() <= Continuum::max_groups && std::ranges::all_of(c.state.agents.tag, is_group),
               "there are at most four groups");
  sim::require(sim::are_counts(arrived), "counts are in range");
  sim::require(trips.fits(c.state.agents, c.tick),
               "the trips are those of the walkers, and began in the past");
}

/// The mean over the pairs of groups that were laid out to meet: the first two, and the last two.
double Marching::lane_order(const Agents& agents, const Ground& land) const {
  double sum = 0;
  int pairs = 0;
  for (int group = 0; group < Continuum::max_groups; group += 2) {
    const std::optional<Course> first = course_of(*this, group);
    const std::optional<Course> second = course_of(*this, group + 1);
    if (!first || !second) continue;
    const auto shared = [&](Vec2 corner) { return land.bounds().clamp(first->area.clamp(corner)); };
    const Bounds area{shared(second->area.min), shared(second->area.max)};
    sum += lane_order_of(agents, {group, group + 1, area, unit_or(first->way - second->way, first->way)});
    ++pairs;
  }
  return pairs > 0 ? sum / pairs : sim::no_value;
}

Figures Marching::figures(ConstContext c) const {
  return {.overlaps = overlapping_pairs(c),
          .arrived = arrived,
          .travel_time = trips.mean_seconds(),
          .lane_order = lane_order(c.state.agents, ground_of(c))};
}

void Marching::describe(int tag, sim::Agent& agent) const {
  agent.name = "walker";
  agent.team = tag;
  agent.state = "walking";
}

}  // namespace sandpit::scenes::swarm
