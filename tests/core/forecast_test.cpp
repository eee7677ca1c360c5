#include "sandpit/core/terrain/forecast.hpp"

#include "sandpit/core/path/distances.hpp"
#include "tests/support/geometry.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using terrain::Forecast;

TEST(Routes, ReachEveryCellWithinReachClearOfWallsAndNoDearerThanTheGrid) {
  for_seeds(amount(60, 3000), [](Random& random) {
    const Map map = random_map(random, 24, random.chance(0.5));
    const Cell origin = random_cell(random, map);
    const int reach = random.between(0, 20);
    const terrain::Routes routes(map, origin, reach);
    ASSERT_TRUE(routes.is_sound());
    ASSERT_EQ(routes.count() > 0, map.is_open(origin));
    if (!map.is_open(origin)) return;
    path::SearchGrid grid;
    grid.sync(map);
    const std::vector<path::Cost> costs = path::distances(grid, origin);
    EXPECT_EQ(routes.count(), std::ranges::count_if(costs, [reach](path::Cost cost) {
                return cost <= reach * path::straight_cost;
              }));
    for (int route = 0; route < routes.count(); ++route) {
      constexpr double step = 0.1;
      constexpr double rounding = 1e-2;
      ASSERT_LE(routes.cost(route), path::to_cells(costs[grid.index_of(routes.end(route))]) + rounding);
      Vec2 before = centre_of(origin);
      for (int steps = 1; (steps - 1) * step < routes.cost(route); ++steps) {
        const Vec2 at = routes.along(route, steps * step);
        ASSERT_LE(distance(before, at), step + rounding);
        ASSERT_FALSE(touches_a_wall(map, at, at));
        before = at;
      }
      EXPECT_LT(distance(before, centre_of(routes.end(route))), rounding);
    }
  });
}

/// A corridor along the top, with the way to it in the middle.
Map junction() {
  Map map(41, 9, wall);
  for (int x = 0; x < map.width(); ++x) map.paint(Cell{x, 0}, ground);
  for (int y = 0; y < map.height(); ++y) map.paint(Cell{20, y}, ground);
  return map;
}

double belief_west_of_the_junction(const Map& map, const Forecast& forecast) {
  terrain::Layer belief(map);
  forecast.paint(belief, 2);
  double west = 0;
  double all = 0;
  for (const Cell cell : all_cells(map)) {
    all += belief.at(cell);
    if (cell.x < 20) west += belief.at(cell);
  }
  return west / all;
}

TEST(Forecast, TheHeadingDecidesWhichWayTheLookoutTurns) {
  const Map map = junction();
  const Forecast::Lookout lookout{.position = {20, 3}, .range = 3};
  for (const double way : {-1, 1}) {
    const Forecast forecast(map, {20, 0}, {way, 0}, 1, 2);
    EXPECT_NEAR(belief_west_of_the_junction(map, forecast), way < 0 ? 1 : 0, 0.1);
    EXPECT_GT((forecast.best_goal(map, lookout, std::nullopt, 0).value().x - 20) * way, 0);
  }
  EXPECT_NEAR(belief_west_of_the_junction(map, Forecast(map, {20, 0}, {1, 0}, 0, 2)), 20.0 / 49, 1e-6);
}

TEST(Forecast, WhatIsSeenToBeEmptyLeavesTheBeliefToTheRest) {
  const Map map = junction();
  Forecast forecast(map, {20, 0}, {1, 0}, 1, 2);
  std::vector<Cell> seen = all_cells(map);
  std::erase_if(seen, [](Cell cell) { return cell.x < 20; });
  forecast.rule_out(map, seen, 2);
  EXPECT_EQ(belief_west_of_the_junction(map, forecast), 1);
  forecast.rule_out(map, all_cells(map), 2);
  EXPECT_FALSE(forecast.has_guesses());
}

}  // namespace
}  // namespace sandpit::test
