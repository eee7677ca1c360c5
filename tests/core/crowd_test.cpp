#include <utility>

#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/crowd/continuum.hpp"
#include "sandpit/core/crowd/flock.hpp"
#include "sandpit/core/crowd/metaballs.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using namespace crowd;
using Sums = std::array<std::int64_t, Batch::sum_count>;

/// Some evenly, some in clumps of any tightness, and some in exactly one place.
Agents random_agents(Random& random, Cell extent, int count) {
  const Bounds world = Bounds{{-0.5, -0.5}, centre_of(extent) - Vec2{0.5, 0.5}}.grown(-1e-3);
  const Vec2 clump = centre_of({random.below(extent.x), random.below(extent.y)});
  const double tightness = random.pick(std::array{0.0, 0.3, 3.0, 10.0});
  const double clumped = random.unit();
  Agents agents;
  for (int i = 0; i < count; ++i) {
    const Vec2 spot = noise(random.next(), 0);
    const Vec2 at = random.chance(clumped) ? clump + spot * tightness
                                           : world.centre() + Vec2{spot.x * extent.x, spot.y * extent.y} / 2;
    agents.add(world.clamp(at), noise(random.next(), 0) * top_speed);
  }
  return agents;
}

Sums sums_by_definition(const Agents& agents, int i, const Reach& reach) {
  Sums sums{};
  for (int other = 0; other < agents.size(); ++other) {
    const std::int64_t dx = agents.x[other] - agents.x[i];
    const std::int64_t dy = agents.y[other] - agents.y[i];
    if (dx * dx + dy * dy >= std::int64_t{reach.radius} * reach.radius) continue;
    const std::int64_t weight = reach.push_weight(static_cast<int>(dx * dx + dy * dy));
    const Sums parts{1, dx, dy, agents.vx[other], agents.vy[other], weight * dx, weight * dy};
    for (std::size_t sum = 0; sum < sums.size(); ++sum) sums[sum] += parts[sum];
  }
  return sums;
}

std::vector<Sums> sums_by_id(const Agents& agents, Cell extent, const Reach& reach, const Search& search) {
  std::vector<Sums> found(agents.size());
  Neighbours neighbours;
  neighbours.visit(agents, extent, reach, search, [&](const Batch& batch) {
    for (int lane = 0; lane < batch.size; ++lane) {
      for (int sum = 0; sum < Batch::sum_count; ++sum)
        found[neighbours.sorted().id[batch.index[lane]]][sum] += batch.sums[sum][lane];
    }
  });
  return found;
}

TEST(Neighbours, EveryStructureSumsExactlyThoseWithinReach) {
  for_seeds(amount(60, 2000), [](Random& random) {
    const int longest = random.pick(std::array{4, 40, Ground::max_side});
    const Cell extent{random.between(1, longest), random.between(1, longest)};
    const Agents agents = random_agents(random, extent, random.below(700));
    const Reach reach(random.uniform(0.01, Reach::longest), random.unit());
    std::vector<Sums> expected(agents.size());
    for (int i = 0; i < agents.size(); ++i) expected[i] = sums_by_definition(agents, i, reach);
    compute::set_simd(random.chance(0.7));
    for (const Structure structure : {Structure::brute, Structure::grid, Structure::quadtree})
      EXPECT_EQ(sums_by_id(agents, extent, reach, {structure, random.between(1, 80)}), expected)
          << static_cast<int>(structure);
  });
  compute::set_simd(true);
}

TEST(Neighbours, SumsOutgrow32BitsUnharmed) {
  Agents agents;
  agents.add({0, 0});
  for (int i = 0; i < 80'000; ++i) agents.add({4.5, 0}, {top_speed, 0});
  const Reach reach(8, 1);
  Batch batch = Batch::of(agents, {0, 1});
  const Span all{0, agents.size()};
  add_neighbours(batch, agents, {&all, 1}, reach);
  const Sums expected = sums_by_definition(agents, 0, reach);
  ASSERT_GT(expected[Batch::velocity_x], std::numeric_limits<std::int32_t>::max());
  for (int sum = 0; sum < Batch::sum_count; ++sum) EXPECT_EQ(batch.sums[sum][0], expected[sum]);
}

TEST(Ground, EvictsToTheNearestOpenCell) {
  for_seeds(amount(40, 1000), [](Random& random) {
    const Map map = random_map(random, 24);
    const Ground ground(map, {{centre_of(random_cell(random, map)), random.uniform(0.5, 6)}});
    const Agents before = random_agents(random, ground.size(), 50);
    Agents after = before;
    ground.evict(after);
    const auto steps = [](Cell a, Cell b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); };
    for (int i = 0; i < before.size(); ++i) {
      int fewest = 999;
      for (const Cell cell : all_cells(map))
        fewest = std::min(fewest, ground.is_open(cell) ? steps(cell, before.cell(i)) : 999);
      ASSERT_EQ(after.size(), fewest == 999 ? 0 : before.size());
      if (fewest == 999) return;
      EXPECT_TRUE(ground.is_open(after.cell(i)));
      EXPECT_EQ(steps(after.cell(i), before.cell(i)), fewest);
    }
  });
}

TEST(Potential, IsWithinThreePercentOfEuclideanFromTwentyCellsOut) {
  const Ground ground(Map(128, 128));
  Continuum continuum;
  for (const Cell goal : {Cell{64, 64}, Cell{0, 0}, Cell{127, 40}}) {
    continuum.survey({}, ground, {{{goal}}}, {.length_weight = 1, .time_weight = 0});
    for (const Cell cell : ground.cells_in({centre_of(goal), 200})) {
      const Vec2 way = centre_of(goal - cell);
      if (length(way) < 20) continue;
      ASSERT_NEAR(continuum.potential(0).at(cell) / length(way), 1, 0.03) << cell;
      ASSERT_GT(dot(continuum.potential(0).heading(cell), unit_or(way)), 0.98) << cell;
    }
  }
}

/// The same upwind equation, solved by bisection and swept until nothing changes.
Sheet<float> swept(const Ground& ground, const Continuum& crowd, int goal_column) {
  Sheet<float> potential;
  potential.reset(ground.size(), unreachable);
  const std::vector<Cell> cells = ground.cells_in({{}, 1000});
  for (bool changed = true; std::exchange(changed, false);) {
    for (const Cell cell : cells) {
      if (!ground.is_open(cell)) continue;
      const auto excess = [&](double value) {
        std::array<double, 4> slopes{};
        for (int side = 0; side < 4; ++side)
          slopes[side] =
              std::max(value - potential[cell + directions[2 * side]], 0.0) / crowd.unit_cost(cell)[side];
        return length({std::max(slopes[0], slopes[2]), std::max(slopes[1], slopes[3])}) - 1;
      };
      double low = 0;
      double high = cell.x == goal_column ? 0 : 1e5;
      if (high > 0 && excess(high) < 0) continue;
      while (high - low > 1e-5) (excess((low + high) / 2) < 0 ? low : high) = (low + high) / 2;
      changed = changed || high < potential[cell] - 1e-3;
      potential[cell] = std::min(potential[cell], static_cast<float>(high));
    }
  }
  return potential;
}

TEST(Potential, SolvesTheUpwindEquationAmongWallsAndCrowds) {
  for_seeds(amount(200, 4000), [](Random& random) {
    Map map = random_map(random, 16, true);
    Continuum::Goals goals;  // A whole side, which has no corner to be seeded.
    for (int y = 0; y < map.height(); ++y) map.paint(goals[0].emplace_back(Cell{0, y}), ground);
    const Ground land(map);
    Agents agents = random_agents(random, land.size(), 80);
    land.evict(agents);
    Continuum continuum;
    continuum.survey(agents, land, goals, {});
    const Sheet<float> expected = swept(land, continuum, 0);
    for (const Cell cell : all_cells(map)) {
      const float found = continuum.potential(0).at(cell);
      ASSERT_EQ(found == unreachable, expected[cell] == unreachable) << cell;
      if (found == unreachable) continue;
      ASSERT_NEAR(found, expected[cell], 0.01 + expected[cell] * 1e-3) << cell;
    }
  });
}

TEST(Continuum, SplatsAndPricesAsThePaperSays) {
  const Ground ground(Map(9, 9));
  Agents agents;
  agents.add({4.25, 4.5}, {2, 0});
  Continuum continuum;
  continuum.survey(agents, ground, {}, {.density_exponent = 2});
  EXPECT_NEAR(continuum.density({4, 4}), 0.25, 1e-3);
  EXPECT_NEAR(continuum.density({5, 5}), 0.0625, 1e-3);
  EXPECT_NEAR(continuum.mean_velocity({5, 5}).x, 2, 1e-3);

  for (int i = 0; i < 9; ++i) agents.add({4, 4}, {2, 0});
  const ContinuumRules rules{.speed = 4, .length_weight = 1, .time_weight = 6, .foresight = 0};
  continuum.survey(agents, ground, {}, rules);
  EXPECT_NEAR(continuum.speed({3, 4})[0], 2, 1e-3);    // With the flow.
  EXPECT_NEAR(continuum.speed({5, 4})[2], 0.6, 1e-3);  // Against it.
  EXPECT_NEAR(continuum.speed({3, 4})[2], 4, 1e-3);
  EXPECT_NEAR(continuum.unit_cost({3, 4})[0], 1 + 6 / 2.0, 1e-3);
}

TEST(Metaballs, EqualEvaluatingEverywhere) {
  for_seeds(amount(40, 1000), [](Random& random) {
    std::vector<Ball> balls;
    for (int i = random.below(40); i > 0; --i)
      balls.emplace_back(noise(random.next(), 0) * 14, random.uniform(0.01, 2));
    const Lattice lattice = Lattice::covering(balls, Bounds().grown(12), random.uniform(0.1, 1));
    const Metaballs found = metaballs(balls, lattice);
    EXPECT_EQ(found.values, metaballs_everywhere(balls, lattice));
    std::size_t covered = 0;
    for (const auto* boxes : {&found.evaluated, &found.skipped}) {
      for (const CellBox box : *boxes) covered += static_cast<std::size_t>(box.width()) * box.height();
    }
    EXPECT_EQ(covered, found.values.size());
  });
}

TEST(Metaballs, MergeAndPart) {
  const auto between = [](double gap) {
    return metaballs(std::array{Ball({-gap / 2, 0}, 1), Ball({gap / 2, 0}, 1)}, {{}, 1, {1, 1}}).values[0];
  };
  EXPECT_GT(between(2.4), 1);  // Two discs would not touch.
  EXPECT_LT(between(3), 1);
  EXPECT_NEAR(metaballs(std::array{Ball({1, 0}, 1)}, {{}, 1, {1, 1}}).values[0], 1, 1e-6);
}

}  // namespace
}  // namespace sandpit::test
