#include "sandpit/core/grid/line.hpp"
#include "sandpit/core/path/distances.hpp"
#include "sandpit/core/path/pathfinder.hpp"
#include "sandpit/core/path/refine.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test::links {
namespace {

using path::Algorithm;

/// Nothing if there is no such step.
std::optional<double> step_cost(const Map& map, Cell from, Cell to, bool diagonals) {
  const Cell step = to - from;
  const bool is_diagonal = step.x != 0 && step.y != 0;
  const bool is_step = std::max(std::abs(step.x), std::abs(step.y)) == 1 && (diagonals || !is_diagonal);
  if (!is_step || !map.is_open(to) || !map.is_open({from.x, to.y}) || !map.is_open({to.x, from.y}))
    return std::nullopt;
  return map.at(to) * length(centre_of(step));
}

/// Bellman-Ford.
std::vector<double> costs_from(const Map& map, Cell start, const path::Options& options) {
  std::vector<double> costs(map.cell_count(), HUGE_VAL);
  costs[map.index_of(start)] = 0;
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    const auto relax = [&](Cell from, Cell to, double cost) {
      const double total = costs[map.index_of(from)] + cost;
      has_changed = has_changed || total < costs[map.index_of(to)];
      costs[map.index_of(to)] = std::min(costs[map.index_of(to)], total);
    };
    for (const Cell cell : all_cells(map)) {
      for (const Cell step : directions) {
        if (const auto cost = step_cost(map, cell, cell + step, options.diagonals))
          relax(cell, cell + step, *cost);
      }
    }
    for (const MapLink& link : map.links()) {
      if (link.kind == options.barred_links) continue;
      relax(link.from, link.to, link.cost);
      if (link.both_ways) relax(link.to, link.from, link.cost);
    }
  }
  return costs;
}

/// Checks each of its moves.
double cost_along(const Map& map, const path::Result& result, const path::Options& options) {
  double total = 0;
  for (int i = 0; i + 1 < std::ssize(result.cells); ++i) {
    const Cell from = result.cells[i];
    const Cell to = result.cells[i + 1];
    const auto taken = std::ranges::find(result.links, i, &path::TakenLink::step);
    if (taken == result.links.end()) {
      total += step_cost(map, from, to, options.diagonals).value_or(HUGE_VAL);
      continue;
    }
    const auto is_it = [&](const MapLink& link) {
      return link.leads(from, to) && link.taken_from(from) == taken->link;
    };
    EXPECT_TRUE(std::ranges::any_of(map.links(), is_it));
    EXPECT_NE(taken->link.kind, options.barred_links);
    total += taken->link.cost;
  }
  return total;
}

path::Options random_options(Random& random) {
  path::Options options{
      .algorithm = static_cast<Algorithm>(random.below(static_cast<int>(path::algorithm_names.size()))),
      .heuristic = static_cast<path::Heuristic>(random.below(static_cast<int>(path::heuristic_names.size()))),
      .weight = random.pick(std::array{1.0, 1.0, 1.0, 0.5, 2.0}),
      .landmarks = random.chance(0.3) ? 4 : 0,
      .diagonals = random.chance(0.7)};
  options.barred_links = random.chance(0.3) ? "ladder" : "";
  return options;
}

TEST(Links, EveryAlgorithmAgreesWithBellmanFord) {
  int shortcuts = 0;
  for_seeds(amount(300, 20'000), [&shortcuts](Random& random) {
    const Map map = with_random_links(random, random_map(random, 20, random.chance(0.3)), 40);
    const Cell start = random_cell(random, map);
    path::Pathfinder finder(map);
    for (int query = 0; query < 8 && map.is_open(start); ++query) {
      const path::Options options = random_options(random);
      const Cell goal = random_cell(random, map);
      const double cheapest = costs_from(map, start, options)[map.index_of(goal)];
      finder.begin(start, goal, options);
      while (!finder.advance(random.between(1, 50))) {
      }
      const path::Result result = finder.take_result();
      ASSERT_EQ(result.found(), cheapest < HUGE_VAL);
      ASSERT_EQ(finder.connected(start, goal, options.barred_links), result.found());
      const Algorithm used = result.plan.options.algorithm;
      // With no link left to take, a path may be at any angle.
      if (!result.found() || used == Algorithm::theta || used == Algorithm::navmesh) continue;
      EXPECT_EQ(used != options.algorithm, result.plan.notes[0] != nullptr);
      EXPECT_NEAR(cost_along(map, result, options), result.cost, 1e-6);
      if (result.plan.optimal) {
        EXPECT_NEAR(result.cost, cheapest, 1e-6);
      } else {
        EXPECT_LE(result.cost, cheapest * std::max(options.weight, 1.0) * std::numbers::sqrt2 + 1e-6);
      }
      shortcuts += result.cost < distance(centre_of(start), centre_of(goal)) - 1 ? 1 : 0;
    }
  });
  EXPECT_GT(shortcuts, 100);
}

TEST(Links, DistancesAndTheNearestCellFollowThem) {
  for_seeds(amount(150, 5000), [](Random& random) {
    const Map map = with_random_links(random, random_map(random, 14, random.chance(0.3)), 6);
    const Cell start = random_cell(random, map);
    const Cell goal = random_cell(random, map);
    if (!map.is_open(start)) return;
    path::Pathfinder finder(map);
    const std::vector<double> costs = costs_from(map, start, {});
    const std::vector<path::Cost> outward = path::distances(finder.grid(), start);
    std::int64_t least_gap = std::numeric_limits<std::int64_t>::max();
    for (const Cell cell : all_cells(map)) {
      const path::Cost cost = outward[finder.grid().index_of(cell)];
      ASSERT_EQ(cost != path::infinite_cost, costs[map.index_of(cell)] < HUGE_VAL);
      if (cost == path::infinite_cost) continue;
      EXPECT_NEAR(path::to_cells(cost), costs[map.index_of(cell)], 1e-6);
      least_gap = std::min(least_gap, squared_distance(cell, goal));
    }
    const path::Result result = finder.find(start, goal, {.nearest = true});
    EXPECT_EQ(squared_distance(result.cells.back(), goal), least_gap);
    const std::vector<path::Cost> inward =
        path::distances(finder.grid(), result.cells.back(), path::Travel::inward);
    EXPECT_NEAR(path::to_cells(inward[finder.grid().index_of(start)]), result.cost, 1e-6);
  });
}

TEST(Links, ARefinedPathKeepsTheirEndsAndOtherwiseStaysClear) {
  for_seeds(amount(300, 5000), [](Random& random) {
    const Map map = with_random_links(random, random_map(random, 20), 6);
    path::Pathfinder finder(map);
    const path::Result result = finder.find(random_cell(random, map), random_cell(random, map));
    const std::vector<Vec2> points = path::refine_result(finder.grid(), result, true, true).last_stage();
    auto link = result.links.begin();
    for (std::size_t i = 1; i < points.size(); ++i) {
      if (link != result.links.end() && points[i - 1] == centre_of(link->link.from) &&
          points[i] == centre_of(link->link.to)) {
        ++link;
      } else {
        EXPECT_TRUE(segment_is_clear(map, points[i - 1], points[i]));
      }
    }
    EXPECT_EQ(link, result.links.end());
  });
}

TEST(Links, AWideBodyTakesOnlyThoseAtWhoseEndsItFits) {
  Map map = Map::from_rows({".....#.....", ".....#.....", ".....#.....", ".....#.....", ".....#....."});
  const MapLink roomy{{2, 2}, {8, 2}, 3, "lift"};
  const MapLink tight{{4, 2}, {6, 2}, 0, "hatch"};
  for (const Algorithm algorithm : {Algorithm::astar, Algorithm::jps, Algorithm::navmesh}) {
    map.set_links({tight, roomy});
    const path::Result result =
        path::Pathfinder(map).find({1, 2}, {9, 2}, {.algorithm = algorithm, .radius = 1});
    EXPECT_EQ(result.cost, 5);
    ASSERT_EQ(result.links.size(), 1);
    EXPECT_EQ(result.links[0].link, roomy);
    EXPECT_EQ(result.points[result.links[0].step], centre_of(roomy.from));
    map.set_links({tight});
    path::Pathfinder finder(map);
    EXPECT_FALSE(finder.find({1, 2}, {9, 2}, {.algorithm = algorithm, .radius = 1}).found());
    EXPECT_EQ(finder.find({1, 2}, {3, 2}, {.algorithm = algorithm, .radius = 1}).cost, 2);
  }
}

TEST(Links, AWideBodyIsNotSearchedOnAMeshOfHalfCells) {
  // The only costly cell is one at which the body does not fit.
  path::Pathfinder finder(Map::from_rows({"......3", ".......", "......."}));
  const path::Result result = finder.find({1, 1}, {5, 1}, {.algorithm = Algorithm::navmesh, .radius = 1.4});
  EXPECT_EQ(result.plan.options.algorithm, Algorithm::astar);
  EXPECT_EQ(result.cost, 4);
}

}  // namespace
}  // namespace sandpit::test::links
