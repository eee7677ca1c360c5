#include "sandpit/core/path/labels.hpp"

#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/path/pathfinder.hpp"
#include "tests/navigation/oracles.hpp"

namespace sandpit::test {
namespace {

const path::Options by_labels{.algorithm = path::Algorithm::labels};

/// From a few starts to every cell.
void expect_cheapest_paths(const Map& map, path::Pathfinder& finder, Random& random, int starts) {
  for (; starts > 0; --starts) {
    const Cell start = random_cell(random, map);
    const std::vector<double> costs = relaxed_costs(map, start);
    for (const Cell goal : all_cells(map)) {
      const path::Result result = finder.find(start, goal, by_labels);
      ASSERT_EQ(result.plan.options.algorithm, path::Algorithm::labels);
      ASSERT_EQ(result.found(), std::isfinite(costs[map.index_of(goal)])) << start << " to " << goal;
      if (!result.found()) continue;
      ASSERT_NEAR(result.cost, costs[map.index_of(goal)], 1e-9) << start << " to " << goal;
      ASSERT_EQ(result.cells.front(), start);
      ASSERT_EQ(result.cells.back(), goal);
      ASSERT_NEAR(cost_of_steps(map, result.cells), result.cost, 1e-9) << start << " to " << goal;
    }
  }
}

TEST(Labels, GiveACheapestPathOfLegalSteps) {
  for_seeds(amount(150, 3000), [](Random& random) {
    const Map map = random_map(random, 28);
    path::Pathfinder finder(map);
    expect_cheapest_paths(map, finder, random, 3);
  });
}

TEST(Labels, AreExactOnEveryKindOfLevel) {
  for_seeds(amount(2, 30), [](Random& random) {
    for (const Generator kind : {Generator::rooms, Generator::maze, Generator::caves, Generator::scatter}) {
      const Map map = generate_map({.kind = kind, .width = 90, .height = 70, .seed = random.next()});
      path::Pathfinder finder(map);
      expect_cheapest_paths(map, finder, random, 2);
    }
  });
}

TEST(Labels, SayWhyTheyFallBack) {
  path::Pathfinder costly(Map::from_rows({".3.", "..."}));
  EXPECT_TRUE(has_text(costly.find({0, 0}, {2, 0}, by_labels).plan.note(), "terrain costs, so A* is used"));
  path::Pathfinder large(generate_map({.kind = Generator::scatter}));
  const path::Plan plan = large.plan({.algorithm = path::Algorithm::labels, .label_bytes = 100'000});
  EXPECT_EQ(plan.options.algorithm, path::Algorithm::jps);
  EXPECT_TRUE(has_text(plan.note(), "memory budget"));
  EXPECT_EQ(large.plan(by_labels).options.algorithm, path::Algorithm::labels);
}

TEST(Labels, KeepWithinTheirBudget) {
  const Map map = generate_map({.kind = Generator::scatter});
  const std::size_t needed = path::Labels::build(map)->bytes();
  for (std::size_t budget = needed / 4; budget < 2 * needed; budget += needed / 8) {
    const auto labels = path::Labels::build(map, budget);
    EXPECT_LE(labels ? labels->bytes() : 0, budget);
  }
}

TEST(Labels, ReportProgressAndCanBeStopped) {
  const Map map = generate_map({.kind = Generator::scatter});
  std::vector<double> shares;
  const auto records = [&](double share) {
    shares.push_back(share);
    return true;
  };
  EXPECT_NE(path::Labels::build(map, path::default_label_bytes, records), nullptr);
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_GT(shares.back(), 0.9);
  EXPECT_EQ(path::Labels::build(map, path::default_label_bytes, [](double share) { return share < 0.5; }),
            nullptr);
}

TEST(Labels, AnEditOutdatesThem) {
  Map map(9, 5);
  path::Pathfinder finder(map);
  EXPECT_EQ(finder.find({0, 2}, {8, 2}, by_labels).cost, 8);
  map.paint(Cell{4, 2}, wall);
  finder.set_map(map);
  EXPECT_NEAR(finder.find({0, 2}, {8, 2}, by_labels).cost, 6 + 2 * std::sqrt(2), 1e-9);
}

TEST(Labels, LoadAsTheyWereSavedAndOnlyForTheirMap) {
  for_seeds(amount(20, 300), [](Random& random) {
    Map map = random_map(random, 24);
    const std::string bytes = path::Labels::build(map)->save();
    path::Pathfinder finder(map);
    finder.use_labels(path::Labels::load(bytes, map));
    expect_cheapest_paths(map, finder, random, 1);

    std::string damaged = bytes;
    damaged[random.below(static_cast<int>(bytes.size()))] ^= 1;
    EXPECT_THROW(path::Labels::load(damaged, map), InputError);
    EXPECT_THROW(path::Labels::load(bytes.substr(0, random.below(static_cast<int>(bytes.size()))), map),
                 InputError);
    const Cell cell = random_cell(random, map);
    map.paint(cell, map.is_open(cell) ? wall : ground);
    EXPECT_TRUE(has_text(error_of([&] { path::Labels::load(bytes, map); }), "another map"));
  });
}

TEST(Labels, AFileOfVersionOneLoads) {
  Warnings none;
  const Map map = catalog().load_map("trap", none);
  path::Pathfinder finder(map);
  finder.use_labels(path::Labels::load(io::read_file(source_path("tests/fixtures/labels-v1.bin")), map));
  Random random(1);
  expect_cheapest_paths(map, finder, random, 3);
}

}  // namespace
}  // namespace sandpit::test
