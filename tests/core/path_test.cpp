#include <numbers>
#include <queue>

#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/path/compare.hpp"
#include "sandpit/core/path/pathfinder.hpp"
#include "sandpit/core/path/refine.hpp"
#include "sandpit/core/path/search_log.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/geometry.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using path::Algorithm;
using path::Options;
using path::Outcome;

constexpr double unreachable = std::numeric_limits<double>::infinity();

/// Infinite if the step is illegal.
double step_cost(const Map& map, Cell from, Cell to, bool diagonals) {
  const auto size = squared_distance(from, to);
  const bool legal = map.is_open(to) && map.is_open({from.x, to.y}) && map.is_open({to.x, from.y});
  return legal && (size == 1 || (size == 2 && diagonals)) ? std::sqrt(size) * map.at(to) : unreachable;
}

std::vector<double> plain_dijkstra(const Map& map, Cell start, bool diagonals) {
  std::vector<double> costs(map.cell_count(), unreachable);
  std::priority_queue<std::tuple<double, int, int>> queue;
  if (map.is_open(start)) queue.emplace(0, start.x, start.y);
  while (!queue.empty()) {
    const auto [negated, x, y] = queue.top();
    queue.pop();
    if (costs[map.index_of({x, y})] != unreachable) continue;
    costs[map.index_of({x, y})] = -negated;
    for (const Cell step : directions) {
      const double cost = step_cost(map, {x, y}, Cell{x, y} + step, diagonals);
      if (cost != unreachable) queue.emplace(negated - cost, x + step.x, y + step.y);
    }
  }
  return costs;
}

Options random_options(Random& random) {
  return {.algorithm = static_cast<Algorithm>(random.below(5)),
          .heuristic = static_cast<path::Heuristic>(random.chance(0.5) ? 0 : random.below(5)),
          .weight = random.pick(std::array{1.0, 1.0, 1.0, 1.0, 0.0, 0.6, 1.001, 1.5, 100.0}),
          .open_list = static_cast<path::OpenList>(random.chance(0.5) ? 0 : random.below(3)),
          .prune_symmetry = random.chance(0.7),
          .landmarks = random.pick(std::array{0, 0, 8}),
          .diagonals = random.chance(0.85)};
}

void check_query(path::Pathfinder& finder, Cell start, Cell goal, const Options& options, double cheapest) {
  const Map& map = finder.grid().map();
  const path::Result result = finder.find(start, goal, options);
  ASSERT_EQ(result.found(), cheapest != unreachable);
  if (!result.found()) {
    EXPECT_EQ(result.expanded, 0);
    return;
  }
  EXPECT_EQ(result.cells.front(), start);
  EXPECT_EQ(result.cells.back(), goal);
  const bool any_angle = result.plan.options.algorithm == Algorithm::theta;
  double walked = 0;
  for (std::size_t i = 1; i < result.cells.size(); ++i) {
    const Cell from = result.cells[i - 1];
    const Cell to = result.cells[i];
    ASSERT_FALSE(touches_a_wall(map, centre_of(from), centre_of(to)));
    walked += any_angle ? std::sqrt(squared_distance(from, to)) : step_cost(map, from, to, options.diagonals);
  }
  EXPECT_NEAR(result.cost, walked, 1e-8);
  const double inflation = options.heuristic == path::Heuristic::manhattan ? std::numbers::sqrt2 : 1;
  EXPECT_LE(result.cost, cheapest * (result.plan.optimal ? 1 : options.weight * inflation) + 1e-7);
}

void check_random_queries(Random& random, path::Pathfinder& finder, const Map& map) {
  const Options options = random_options(random);
  const Cell start = random_cell(random, map);
  const std::vector<double> cheapest = plain_dijkstra(map, start, options.diagonals);
  for (int i = 0; i < 12; ++i) {
    const Cell goal = random_cell(random, map);
    check_query(finder, start, goal, options, cheapest[map.index_of(goal)]);
  }
}

TEST(Path, EverySettingMatchesPlainDijkstraAlsoAfterEdits) {
  path::Pathfinder finder;  // One for all maps, so that leftovers would show.
  for_seeds(amount(500, 20000), [&](Random& random) {
    const bool costs = random.chance(0.3);
    Map map = random_map(random, random.chance(0.15) ? 150 : 30, costs);
    for (int round = 0; round < 4; ++round) {
      finder.set_map(map);
      check_random_queries(random, finder, map);
      for (int i = 0; i < 6; ++i) map.paint(random_cell(random, map), random.below(costs ? 10 : 2));
    }
  });
}

TEST(Path, MasksUpdatedLocallyEqualFreshOnes) {
  for_seeds(30, [](Random& random) {
    Map map = random_map(random, 140);
    path::SearchGrid grid;
    for (int i = 0; i < 200; ++i) {
      map.paint(random_cell(random, map), random.below(3));
      grid.sync(map);
    }
    for (const Cell cell : all_cells(map)) {
      unsigned expected = 0;
      for (int d = 0; d < 8 && map.is_open(cell); ++d)
        expected |= (step_cost(map, cell, cell + directions[d], true) != unreachable ? 1U : 0U) << d;
      ASSERT_EQ(grid.moves(grid.index_of(cell)), expected) << cell;
    }
    EXPECT_EQ(grid.has_costs(), map.has_costs());
  });
}

TEST(Path, EdgeCasesGetClearAnswers) {
  path::Pathfinder finder(Map::from_rows({"..#.", "..#.", "...#"}));
  const path::Result same = finder.find({1, 1}, {1, 1});
  EXPECT_TRUE(same.found());
  EXPECT_EQ(same.cost, 0);
  EXPECT_EQ(same.cells.size(), 1U);
  EXPECT_EQ(finder.find({2, 0}, {2, 0}).outcome, Outcome::start_in_wall);
  EXPECT_EQ(finder.find({0, 0}, {2, 0}).outcome, Outcome::goal_in_wall);
  EXPECT_EQ(finder.find({-1, 0}, {0, 0}).outcome, Outcome::start_off_map);
  EXPECT_EQ(finder.find({0, 0}, {0, 3}).outcome, Outcome::goal_off_map);
  EXPECT_EQ(finder.find({0, 0}, {3, 1}).outcome, Outcome::unreachable);  // Only a cut corner would get there.
}

TEST(Path, NearestGoesAsCloseAsItCan) {
  for_seeds(300, [](Random& random) {
    const Map map = random_map(random, 20);
    const Cell start = random_cell(random, map);
    const Cell goal = random_cell(random, map);
    if (!map.is_open(start)) return;
    const std::vector<double> cheapest = plain_dijkstra(map, start, true);
    const auto rank = [&](Cell cell) {
      const double cost = cheapest[map.index_of(cell)];
      return std::tuple(cost == unreachable, squared_distance(cell, goal), std::round(cost * 1e6));
    };
    const Cell best = std::ranges::min(all_cells(map), {}, rank);
    const path::Result result = path::Pathfinder(map).find(start, goal, {.nearest = true});
    EXPECT_EQ(result.outcome, best == goal ? Outcome::found : Outcome::nearest);
    EXPECT_EQ(result.cells.back(), best);
    EXPECT_NEAR(result.cost, cheapest[map.index_of(best)], 1e-9);
  });
}

TEST(Path, FallsBackAndSaysSo) {
  const path::Result result =
      path::Pathfinder(Map::from_rows({".9.", "..."})).find({0, 0}, {2, 0}, {.algorithm = Algorithm::jps});
  EXPECT_EQ(result.plan.options.algorithm, Algorithm::astar);
  EXPECT_TRUE(has_text(result.plan.note(), "terrain costs"));
  EXPECT_NEAR(result.cost, 2 * std::numbers::sqrt2, 1e-12);
}

/// Two ways from (0, 0) to (2378, 2378): the diagonal, and round the top and the right, which is made dearer
/// until they differ by 0.00015 in 6,726 or so. Costs of 2378 and 3363 for a step would call them equal.
TEST(Path, TellsApartCostsThatSmallWholeNumbersConfuse) {
  constexpr int n = 2378;
  std::vector<Terrain> cells(std::size_t{n + 1} * (n + 1), wall);
  const auto at = [&](int x, int y) -> Terrain& { return cells[static_cast<std::size_t>(y) * (n + 1) + x]; };
  for (int i = 0; i < n; ++i) at(i + 1, i) = at(i, i + 1) = 9;
  for (int i = 0; i <= n; ++i) at(i, 0) = at(n, i) = 1;
  for (int i = 0; i <= n; ++i) at(i, i) = 2;
  for (int i = 0; i < 2 * 3363 - (2 * n + 1); ++i) at(10 + i, 0) = 2;
  // The diagonal costs 2 * 2378 * sqrt(2) = 6725.9997, and the way round 6726; its corner cannot be cut.
  path::Pathfinder finder(Map(n + 1, n + 1, cells));
  for (const auto list : {path::OpenList::buckets, path::OpenList::sorted_buckets, path::OpenList::heap}) {
    EXPECT_NEAR(finder.find({0, 0}, {n, n}, {.open_list = list}).cost, 2 * n * std::numbers::sqrt2, 1e-9);
  }
}

TEST(Path, SurvivesCostsFarBeyondThirtyTwoBits) {
  constexpr int side = 1023;
  std::vector<Terrain> cells(std::size_t{side} * side, 9);
  for (int y = 1; y < side; y += 2) std::fill_n(&cells[y * side + (y % 4 == 1 ? 0 : 1)], side - 1, wall);
  const auto open = std::ranges::count(cells, 9);
  path::Pathfinder finder(Map(side, side, cells));
  for (const int landmarks : {0, 2})
    EXPECT_EQ(finder.find({0, 0}, {0, side - 1}, {.landmarks = landmarks}).cost,
              9.0 * static_cast<double>(open - 1));
}

TEST(Path, AllocatesOnlyTheResultAndStaysSmall) {
  const Map map = generate_map({.width = 256, .height = 256});
  for (const Options& options : {Options{}, Options{.landmarks = 8}, Options{.algorithm = Algorithm::jps},
                                 Options{.algorithm = Algorithm::jps_plus}}) {
    path::Pathfinder finder(map);
    ASSERT_TRUE(finder.find({1, 1}, {254, 254}, options).found());
    const std::size_t before = allocations();
    finder.find({1, 1}, {254, 254}, options);
    EXPECT_EQ(allocations() - before, 1U);
    if (options == Options{}) {
      EXPECT_LE(finder.bytes(), 24 * map.cell_count());
    }
  }
}

TEST(Path, TheWatchedSearchIsTheFastOneAndPlaysBothWays) {
  path::SearchLog log;
  for_seeds(150, [&](Random& random) {
    const Map map = random_map(random, 20, random.chance(0.3));
    path::Pathfinder finder(map);
    const Options options = random_options(random);
    const Cell start = random_cell(random, map);
    const Cell goal = random_cell(random, map);
    const path::Result fast = finder.find(start, goal, options);
    EXPECT_EQ(finder.find(start, goal, options, &log).cells, fast.cells);
    ASSERT_EQ(log.expansions(), fast.expanded);
    const auto lists_at = [&](std::int64_t count) {
      log.show(count);
      std::vector<const path::SearchLog::Entry*> entries;
      for (const Cell cell : all_cells(map)) entries.push_back(log.at(cell));
      EXPECT_EQ(
          std::ranges::count_if(entries, [](auto* entry) { return entry != nullptr && !entry->closed; }),
          log.open_count());
      return std::pair(entries, log.buckets());
    };
    const auto backward = lists_at(fast.expanded / 2);
    lists_at(0);
    EXPECT_EQ(log.open_count(), fast.expanded > 0 ? 1 : 0);
    EXPECT_EQ(lists_at(fast.expanded / 2), backward);
  });
}

TEST(Refine, NoStageTouchesAWallOrMovesAnEnd) {
  for_seeds(amount(500, 10000), [](Random& random) {
    const Map map = random_map(random, 30, random.chance(0.3));
    path::Pathfinder finder(map);
    const path::Result result =
        finder.find(random_cell(random, map), random_cell(random, map), random_options(random));
    const path::Refinement stages = path::refine(finder.grid(), result.cells, random.chance(0.7), true);
    for (const auto* points : {&stages.rubber_band, &stages.midpoints, &stages.spline}) {
      if (points->empty()) continue;
      EXPECT_EQ(points->front(), stages.grid.front());
      EXPECT_EQ(points->back(), stages.grid.back());
      for (std::size_t i = 1; i < points->size(); ++i)
        ASSERT_FALSE(touches_a_wall(map, (*points)[i - 1], (*points)[i]));
    }
    for (std::size_t i = 1; i < stages.midpoints.size(); ++i)
      EXPECT_LE(distance(stages.midpoints[i - 1], stages.midpoints[i]), 1.5 + 1e-9);
  });
}

TEST(Compare, TimesAQuickSearchInBatchesThatACoarseClockCanMeasure) {
  path::Pathfinder finder(Map(9, 5));
  const path::Timing timing = path::time_search(finder, {0, 0}, {8, 0}, {}, 0);
  EXPECT_DOUBLE_EQ(timing.result.cost, 8);
  const bool was_interrupted = timing.seconds >= 0.05;
  EXPECT_TRUE(timing.runs >= 3 || was_interrupted);
  // Its fastest batch alone took 2 ms or more, and has no more runs than all of them.
  EXPECT_GE(timing.seconds * timing.runs, 0.002);
}

TEST(Refine, RubberBandingStraightensButAvoidsASwamp) {
  path::Pathfinder open(Map(9, 5));
  EXPECT_EQ(path::rubber_band(open.grid(), open.find({0, 0}, {8, 3}).cells),
            (std::vector<Cell>{{0, 0}, {8, 3}}));
  path::Pathfinder swamp(Map::from_rows({".999.", ".999.", "....."}));
  EXPECT_EQ(path::rubber_band(swamp.grid(), swamp.find({0, 0}, {4, 0}).cells),
            (std::vector<Cell>{{0, 0}, {0, 1}, {1, 2}, {3, 2}, {4, 1}, {4, 0}}));
}

TEST(Refine, TheSplineIsCatmullRomWithDoubledEnds) {
  const std::vector<Vec2> curve = path::add_spline(Map(4, 4), std::vector<Vec2>{{1, 1}, {2, 1}, {2, 2}});
  ASSERT_EQ(curve.size(), 9U);
  EXPECT_EQ(curve[2], (Vec2{1.5, 0.9375}));  // (-p0 + 9 p1 + 9 p2 - p3) / 16
  EXPECT_EQ(curve[6], (Vec2{2.0625, 1.5}));
}

}  // namespace
}  // namespace sandpit::test
