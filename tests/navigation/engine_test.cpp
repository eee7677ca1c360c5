#include <thread>

#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/path/batch.hpp"
#include "tests/navigation/oracles.hpp"

/// What a game needs of the pathfinder: slices, threads, and bodies of its own.
namespace sandpit::test {
namespace {

path::Options any_options(Random& random) {
  return {
      .algorithm = static_cast<path::Algorithm>(random.below(static_cast<int>(path::algorithm_names.size()))),
      .open_list = static_cast<path::OpenList>(random.below(3)),
      .prune_symmetry = random.chance(0.5),
      .landmarks = random.below(2) * 3,
      .nearest = random.chance(0.2),
      .radius = random.pick(std::array{0.0, 0.0, 0.3, 0.8})};
}

auto essence_of(const path::Result& result) {
  return std::tuple(result.outcome, result.cost, result.expanded, result.cells, result.points);
}

TEST(Slices, GiveTheSameResultHoweverTheyAreCut) {
  for_seeds(amount(200, 5000), [](Random& random) {
    const Map map = random_map(random, 30, random.chance(0.2));
    path::Pathfinder finder(map);
    for (int query = 0; query < 6; ++query) {
      const path::Options options = any_options(random);
      const Cell start = random_cell(random, map);
      const Cell goal = random_cell(random, map);
      const path::Result whole = path::Pathfinder(map).find(start, goal, options);
      // One that is dropped halfway must leave no trace.
      finder.begin(goal, start, any_options(random));
      finder.advance(3);
      if (random.chance(0.5)) finder.cancel();

      const int budget = random.between(1, 9);
      finder.begin(start, goal, options);
      std::int64_t slices = 1;
      while (!finder.advance(budget)) ++slices;
      ASSERT_EQ(essence_of(finder.take_result()), essence_of(whole));
      const bool is_a_search = whole.plan.options.algorithm != path::Algorithm::labels;
      ASSERT_GE(slices * budget, is_a_search ? whole.expanded : 0);
    }
  });
}

TEST(Slices, ACancelledSearchSaysSo) {
  path::Pathfinder finder(Map(50, 50));
  finder.begin({0, 0}, {49, 20});
  ASSERT_FALSE(finder.advance(2));
  EXPECT_EQ(finder.take_result().outcome, path::Outcome::cancelled);
  finder.begin({0, 0}, {49, 20});
  finder.set_map(Map(3, 3));
  EXPECT_TRUE(finder.advance(1));
  EXPECT_EQ(finder.take_result().outcome, path::Outcome::cancelled);
}

TEST(Threads, ABatchEqualsItsQueriesOneByOne) {
  for_seeds(amount(20, 300), [](Random& random) {
    const Map map = random_map(random, 40);
    const path::Options options = any_options(random);
    std::vector<path::Request> requests(random.below(300));
    for (path::Request& request : requests) request = {random_cell(random, map), random_cell(random, map)};
    path::Pathfinder finder(map);
    const std::vector<path::Result> results = path::find_all(finder, requests, options);
    ASSERT_EQ(results.size(), requests.size());
    for (std::size_t i = 0; i < requests.size(); ++i)
      ASSERT_EQ(essence_of(results[i]),
                essence_of(finder.find(requests[i].start, requests[i].goal, options)));
  });
}

TEST(Threads, ShareTablesThatAnEditLeavesAlone) {
  const Map map = generate_map({});
  const Cell start = *map.nearest_open({1, 1});
  const Cell goal = *map.nearest_open({60, 45});
  const path::Options options{.algorithm = path::Algorithm::labels};
  path::Pathfinder finder(map);
  const double cost = finder.find(start, goal, options).cost;
  path::Pathfinder twin = finder.share();
  EXPECT_EQ(twin.labels(), finder.labels());
  EXPECT_EQ(&twin.grid(), &finder.grid());
  const std::jthread other([&] {
    for (int query = 0; query < 200; ++query) EXPECT_EQ(twin.find(start, goal, options).cost, cost);
  });
  finder.set_map(Map(map.width(), map.height()));
  EXPECT_LT(finder.find(start, goal, options).cost, cost);
}

TEST(Bodies, PayTheirOwnCosts) {
  for_seeds(amount(100, 3000), [](Random& random) {
    const Map map = random_map(random, 20, true);
    path::Pathfinder finder(map);
    for (int body = 0; body < 12; ++body) {
      path::Options options{.algorithm =
                                random.chance(0.5) ? path::Algorithm::astar : path::Algorithm::labels};
      const int dearest = random.pick(std::array{1, 9});
      for (int terrain = 2; terrain <= dearest_terrain; ++terrain)
        options.costs[terrain] = static_cast<Terrain>(random.between(0, dearest));
      Map as_seen = map;
      for (const Cell cell : all_cells(map)) as_seen.paint(cell, options.costs[map.at(cell)]);
      const Cell start = random_cell(random, map);
      const Cell goal = random_cell(random, map);
      const double expected = relaxed_costs(as_seen, start)[map.index_of(goal)];
      const path::Result result = finder.find(start, goal, options);
      ASSERT_EQ(result.found(), std::isfinite(expected));
      ASSERT_NEAR(result.cost, result.found() ? expected : 0, 1e-9);
    }
  });
}

TEST(Bodies, KeepTheirRadiusClearWithEveryAlgorithm) {
  int found = 0;
  for_seeds(amount(500, 5000), [&found](Random& random) {
    Map map(random.between(6, 16), random.between(6, 16));
    for (int walls = random.below(10); walls > 0; --walls) map.paint(random_cell(random, map), wall);
    const double radius = random.pick(std::array{0.3, 0.5, 0.7, 1.0, 1.5});
    const Cell start = random_cell(random, map);
    const path::Result result = path::Pathfinder(map).find(
        start, random_cell(random, map), {.algorithm = any_options(random).algorithm, .radius = radius});
    std::vector<Vec2> points = result.points;
    if (points.empty()) std::ranges::transform(result.cells, std::back_inserter(points), centre_of);
    for (std::size_t i = 1; i < points.size(); ++i)
      ASSERT_GE(clearance_of(map, points[i - 1], points[i]), radius - 1e-6);
    found += result.found() ? 1 : 0;
  });
  EXPECT_GT(found, 40);
}

TEST(Bodies, PassADoorOfJustTheirWidth) {
  path::Pathfinder finder(
      Map::from_rows({"......", "......", "......", "##..##", "......", "......", "......"}));
  for (const path::Algorithm algorithm : {path::Algorithm::astar, path::Algorithm::navmesh}) {
    EXPECT_TRUE(finder.find({1, 1}, {4, 5}, {.algorithm = algorithm, .radius = 1}).found());
    EXPECT_EQ(finder.find({1, 1}, {4, 5}, {.algorithm = algorithm, .radius = 1.05}).outcome,
              path::Outcome::unreachable);
    EXPECT_EQ(finder.find({0, 0}, {4, 5}, {.algorithm = algorithm, .radius = 1}).outcome,
              path::Outcome::start_too_tight);
  }
}

TEST(Bodies, AnEstimatorIsAskedAboutWholeCells) {
  const Map map(12, 12);
  const path::Estimator estimator = [&map](Cell cell, Cell goal) {
    EXPECT_TRUE(map.contains(cell));
    EXPECT_EQ(goal, (Cell{9, 9}));
    return 0.0;
  };
  EXPECT_TRUE(path::Pathfinder(map).find({2, 2}, {9, 9}, {.estimator = &estimator, .radius = 1}).found());
}

}  // namespace
}  // namespace sandpit::test
