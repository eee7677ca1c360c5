#include "scenes/swarm/swarm.hpp"

namespace sandpit::scenes::swarm {

void Zone::fields(Archive& a) {
  a("min", area.min);
  a("max", area.max);
  a("group", group);
}

std::vector<Bounds> Marching::lay_out(const Params& params, Bounds world) {
  const Flows flows = params.flows;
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

void Marching::create(Context c) { start_agents(c, lay_out(c.params, ground_of(c).bounds()), false); }

Continuum::Goals Marching::goal_cells(const Ground& land) const {
  Continuum::Goals cells;
  for (const Zone& goal : goals) {
    // Drawn in from the edges, which lie between cells.
    const Cell first = cell_at(land.bounds().grown(-0.5).clamp(goal.area.grown(-0.25).min));
    const Cell last = cell_at(land.bounds().grown(-0.5).clamp(goal.area.grown(-0.25).max));
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) cells[goal.group].push_back({x, y});
    }
  }
  return cells;
}

void Marching::take_in_arrivals(Context c, const Ground& land, const Continuum::Goals& cells) {
  State& state = c.state;
  bool is_blocked = false;  // An entrance, so that someone may have been put into a wall.
  state.agents.remove_if([&](int i) {
    const int group = state.agents.tag[i];
    if (cells[group].empty() || c.scratch.continuum.potential(group).at(state.agents.cell(i)) > 0)
      return false;
    ++arrived;
    const auto entrance = std::ranges::find(entrances, group, &Zone::group);
    if (!c.params.reenter || entrance == entrances.end()) return true;
    const std::optional<Vec2> place = open_place(state.random, land, entrance->area);
    is_blocked = is_blocked || !place;
    state.agents.set_position(i, place ? *place : land.bounds().grown(-0.5).clamp(entrance->area.centre()));
    return false;
  });
  if (is_blocked) land.evict(state.agents);
}

void Marching::step(Context c, const Ground& land, const Pulls& pulls) {
  const Continuum::Goals cells = goal_cells(land);
  c.scratch.continuum.step(c.state.agents, land, cells, c.params.shared_into(c.params.continuum), pulls);
  take_in_arrivals(c, land, cells);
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
}

Figures Marching::figures(ConstContext c) const {
  return {.overlaps = overlapping_pairs(c), .arrived = arrived};
}

void Marching::describe(int tag, sim::Agent& agent) const {
  agent.name = "walker";
  agent.team = tag;
  agent.state = "walking";
}

}  // namespace sandpit::scenes::swarm
