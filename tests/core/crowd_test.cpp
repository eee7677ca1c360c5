#include <utility>

#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/crowd/colony.hpp"
#include "sandpit/core/crowd/continuum.hpp"
#include "sandpit/core/crowd/detail/give_way.hpp"
#include "sandpit/core/crowd/flock.hpp"
#include "sandpit/core/crowd/measures.hpp"
#include "sandpit/core/crowd/metaballs.hpp"
#include "sandpit/core/crowd/vector_map.hpp"
#include "sandpit/core/math/elementary.hpp"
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

/// The shortest of the three ways along an axis of so many cells; with none, the direct one.
std::int64_t shortest_way(std::int64_t direct, int cells) {
  const std::int64_t round = std::int64_t{cells} * units_per_cell;
  return std::ranges::min({direct, direct - round, direct + round}, {},
                          [](std::int64_t way) { return std::abs(way); });
}

Sums sums_by_definition(const Agents& agents, int i, const Reach& reach, Cell period = {}) {
  Sums sums{};
  for (int other = 0; other < agents.size(); ++other) {
    const std::int64_t dx = shortest_way(agents.x[other] - agents.x[i], period.x);
    const std::int64_t dy = shortest_way(agents.y[other] - agents.y[i], period.y);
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

/// The same agents, moved by whole cells round a world that wraps.
Agents rolled(Agents agents, Cell by, Cell extent) {
  for (int i = 0; i < agents.size(); ++i) {
    agents.x[i] = (agents.x[i] + by.x * units_per_cell) % (extent.x * units_per_cell);
    agents.y[i] = (agents.y[i] + by.y * units_per_cell) % (extent.y * units_per_cell);
  }
  return agents;
}

TEST(Neighbours, OnAWorldThatWrapsEachCountsOnceTheShortWayRound) {
  for_seeds(amount(60, 2000), [](Random& random) {
    const int longest = random.pick(std::array{4, 40, 300});
    const Map map(random.between(1, longest), random.between(1, longest));
    const Ground ground(map, {}, Edges::wrapping);
    const Cell roll = random_cell(random, map);  // So that clumps lie across edges.
    const Agents agents =
        rolled(random_agents(random, ground.size(), random.below(500)), roll, ground.size());
    const Reach reach(random.uniform(0.01, Reach::longest), random.unit());
    std::vector<Sums> expected(agents.size());
    for (int i = 0; i < agents.size(); ++i) expected[i] = sums_by_definition(agents, i, reach, ground.size());
    compute::set_simd(random.chance(0.7));
    for (const Structure structure : {Structure::brute, Structure::grid, Structure::quadtree}) {
      std::vector<Sums> found(agents.size());
      Neighbours neighbours;
      neighbours.visit_on(ground, agents, reach, {structure, random.between(1, 80)}, [&](const Batch& batch) {
        for (int lane = 0; lane < batch.size; ++lane) {
          for (int sum = 0; sum < Batch::sum_count; ++sum)
            found[neighbours.sorted().id[batch.index[lane]]][sum] += batch.sums[sum][lane];
        }
      });
      EXPECT_EQ(found, expected) << static_cast<int>(structure);
    }
  });
  compute::set_simd(true);
}

/// Rolling a world that wraps, walls and agents alike, must change nothing but where things are.
template <class MakeStep>
void expect_no_seam(int steps, MakeStep make_step) {
  for_seeds(amount(4, 100), [&](Random& random) {
    const Cell extent{18, 14};
    Map map(extent.x, extent.y);
    Map rolled_map = map;
    const Cell roll = random_cell(random, map);
    for (int i = 0; i < 8; ++i) {
      const Cell cell = random_cell(random, map);
      map.paint(cell, wall);
      rolled_map.paint(Period{extent}.inside(cell + roll), wall);
    }
    const std::array grounds{Ground(map, {}, Edges::wrapping), Ground(rolled_map, {}, Edges::wrapping)};
    Agents start;
    while (start.size() < 150) {
      const Cell cell = random_cell(random, map);
      const Vec2 at = centre_of(cell) + noise(random.next(), 0) * 0.49;
      if (map.is_open(cell)) start.add(at, noise(random.next(), 0) * 6);
    }
    std::array crowds{start, rolled(start, roll, extent)};
    for (const int i : {0, 1}) {
      auto step = make_step();
      for (int tick = 0; tick < steps; ++tick) step(crowds[i], grounds[i]);
      ASSERT_TRUE(grounds[i].holds(crowds[i]));
    }
    const Agents expected = rolled(crowds[0], roll, extent);
    for (int i = 0; i < expected.size(); ++i) {
      const int same = crowds[1].index_of(expected.id[i]);
      ASSERT_LT(length(Period{extent}.short_way(expected.position(i) - crowds[1].position(same))), 0.01);
      ASSERT_LT(distance(expected.velocity(i), crowds[1].velocity(same)), 0.05);
    }
  });
}

TEST(Wrapping, AFlockMeetsNoSeam) {
  expect_no_seam(30,
                 [] { return [](Agents& agents, const Ground& land) { Flock().step(agents, land, {}); }; });
}

TEST(Wrapping, AVectorMapMeetsNoSeam) {
  expect_no_seam(15, [] {
    return
        [field = VectorMap()](Agents& agents, const Ground& land) mutable { field.step(agents, land, {}); };
  });
}

TEST(Wrapping, AntsMeetNoSeam) {
  expect_no_seam(30, [] {
    Colony far_from_home;
    far_from_home.nest.at = {-100, -100};
    return [colony = far_from_home](Agents& ants, const Ground& land) mutable {
      // Half lay the scent that the others follow.
      for (int i = 0; i < ants.size(); ++i) ants.tag[i] = ants.id[i] % 2;
      colony.step(ants, land, {.spread = 5});
    };
  });
}

TEST(Wrapping, WalkersKeepApartWithNoSeam) {
  expect_no_seam(
      15, [] { return [](Agents& agents, const Ground& land) { Continuum().step(agents, land, {}, {}); }; });
}

TEST(Wrapping, LuresAndTargetsActTheShortWayRound) {
  const Pulls pulls{.targets = {{{1, 5}}}, .lures = {{{{1, 5}, 8}}}, .period = {{20, 20}}};
  EXPECT_EQ(pulls.toward_target({18, 5}, 0), (Vec2{1, 0}));
  EXPECT_EQ(pulls.lured({18, 5}), (Vec2{1, 0}));
}

TEST(GiveWay, WidensTheGapAtWhichTwoWillPass) {
  for_seeds(amount(300, 10'000), [](Random& random) {
    const Vec2 offset = noise(random.next(), 0) * 7;
    const Vec2 closing = noise(random.next(), 0) * 2;
    const auto gap = [offset](Vec2 velocity) { return std::abs(cross(unit_or(velocity), offset)); };
    const Vec2 urge = detail::urge_from(offset, closing);
    if (dot(offset, closing) > 0 && length(offset) < detail::give_way_range &&
        gap(closing) < detail::give_way_width) {
      EXPECT_GT(gap(closing + urge * 1e-3), gap(closing));
    } else {
      EXPECT_EQ(urge, Vec2());
    }
  });
}

TEST(GiveWay, HeedsEveryoneOfAnotherGroup) {
  for_seeds(amount(30, 1000), [](Random& random) {
    const Cell extent{random.between(1, 40), random.between(1, 40)};
    const Cell period = random.chance(0.5) ? extent : Cell();
    Agents agents = random_agents(random, extent, 100);
    for (int& tag : agents.tag) tag = random.below(3);
    Partition partition;
    partition.sort(agents, extent, to_units(3));
    for (int i = 0; i < agents.size(); ++i) {
      Vec2 expected;
      for (int other = 0; other < agents.size(); ++other) {
        const Vec2 offset{static_cast<double>(shortest_way(agents.x[other] - agents.x[i], period.x)),
                          static_cast<double>(shortest_way(agents.y[other] - agents.y[i], period.y))};
        if (agents.tag[other] != agents.tag[i])
          expected += detail::urge_from(offset / units_per_cell, Vec2{1, 0} - agents.velocity(other) / 4);
      }
      const Vec2 found =
          detail::urge_to_give_way(partition, {period}, {agents.x[i], agents.y[i]}, agents.tag[i], {1, 0}, 4);
      ASSERT_LT(distance(found, expected), 1e-9);
    }
  });
}

TEST(Continuum, AnOncomingFlowCostsFromAFewCellsOffButNotThroughAWall) {
  Map map(21, 21);
  for (int x = 0; x < 21; ++x) map.paint(Cell{x, 8}, wall);
  Agents agents;
  for (int i = 0; i < 20; ++i) agents.add({10, 10}, {4, 0});
  Continuum continuum;
  continuum.survey(agents, Ground(map), {}, {.foresight = 0, .oncoming_weight = 6});
  const float plain = continuum.unit_cost({10, 5})[0];
  EXPECT_GT(continuum.unit_cost({10, 13})[2], plain + 0.5);
  EXPECT_EQ(continuum.unit_cost({10, 13})[0], plain);
  EXPECT_EQ(continuum.unit_cost({10, 7})[2], plain);
}

TEST(Continuum, KeepingRightMakesTheRightOfAnOncomingFlowCheaperThanItsLeft) {
  const Ground ground(Map(21, 21));
  for (int side = 0; side < 4; ++side) {
    const Cell way = directions[2 * side];
    const Cell right{-way.y, way.x};  // The y axis points down.
    const Cell middle{10, 10};
    Agents agents;
    for (int i = 0; i < 20; ++i) agents.add(centre_of(middle), centre_of(way) * -4);
    const auto saving = [&](int keep_right) {
      Continuum continuum;
      continuum.survey(agents, ground, {}, {.foresight = 0, .oncoming_weight = 6, .keep_right = keep_right});
      return continuum.unit_cost(middle - right * 3)[side] - continuum.unit_cost(middle + right * 3)[side];
    };
    EXPECT_NEAR(saving(0), 0, 1e-4) << side;
    EXPECT_GT(saving(2), 0.2) << side;
  }
}

TEST(Measures, RotationTellsCirclingFromSpreading) {
  const Vec2 centre{20, 20};
  const auto ring = [centre](Vec2 turn, Vec2 every_other_turn) {
    Agents agents;
    for (int i = 0; i < 36; ++i) {
      const Vec2 out = math::direction_degrees(10 * i);
      agents.add(centre + out * (3 + i % 7), rotated(out, i % 2 == 0 ? turn : every_other_turn) * 5);
    }
    return agents;
  };
  EXPECT_NEAR(rotation_of(ring({0, 1}, {0, 1}), centre), 1, 1e-3);
  EXPECT_NEAR(rotation_of(ring({0, -1}, {1, 0}), centre), 0.5, 1e-3);
  EXPECT_NEAR(rotation_of(ring({0, 1}, {0, -1}), centre), 0, 1e-3);
  EXPECT_NEAR(mean_speed_of(ring({0, 1}, {1, 0})), 5, 1e-2);
}

TEST(Measures, DensityCountsTheOthersInEachAgentsSquare) {
  for_seeds(amount(30, 1000), [](Random& random) {
    const Map map = random_map(random, 20);
    const Ground ground(map);
    Agents agents = random_agents(random, ground.size(), 120);
    ground.evict(agents);
    const auto square_of = [](Cell cell) { return Cell{cell.x / density_square, cell.y / density_square}; };
    double expected = 0;
    for (int i = 0; i < agents.size(); ++i) {
      const Cell square = square_of(agents.cell(i));
      double open = 0;
      for (const Cell cell : all_cells(map)) open += map.is_open(cell) && square_of(cell) == square ? 1 : 0;
      for (int other = 0; other < agents.size(); ++other)
        expected += other != i && square_of(agents.cell(other)) == square ? 1 / open / agents.size() : 0;
    }
    EXPECT_NEAR(density_of(agents, ground), expected, 1e-9);
  });
}

TEST(Measures, LaneOrderSeesOnlyStripesThatLieItsWay) {
  for_seeds(amount(10, 300), [](Random& random) {
    const Vec2 along = math::direction(random.uniform(0, math::pi));
    const Bounds area{{0, 0}, {40, 40}};
    Agents agents;
    for (int i = 0; i < 2000; ++i) {
      const Vec2 out = noise(random.next(), 0) * 20;
      agents.add(area.centre() + out, {}, static_cast<int>(std::floor(cross(along, out) / 3)) & 1);
    }
    EXPECT_GT(lane_order_of(agents, {0, 1, area, along}), 0.98);
    EXPECT_LT(lane_order_of(agents, {0, 1, area, perpendicular(along)}), 0.1);
    for (int& tag : agents.tag) tag = random.chance(0.9) ? 0 : 1;
    EXPECT_LT(lane_order_of(agents, {0, 1, area, along}), 0.05) << "one group's being larger is no order";
  });
}

TEST(Metaballs, SmoothingTakesTheMeanOfASquare) {
  for_seeds(amount(30, 1000), [](Random& random) {
    const Cell size{random.between(1, 12), random.between(1, 12)};
    const int reach = random.below(8);
    const std::vector<Cell> cells = all_cells(Map(size.x, size.y));
    std::vector<float> values(cells.size());
    for (float& value : values) value = static_cast<float>(random.unit());
    std::vector<float> found = values;
    smooth(found, size, reach);
    for (const Cell at : cells) {
      double sum = 0;
      for (const Cell other : cells) {
        if (std::max(std::abs(other.x - at.x), std::abs(other.y - at.y)) <= reach)
          sum += values[other.y * size.x + other.x];
      }
      ASSERT_NEAR(found[at.y * size.x + at.x], sum / ((2 * reach + 1) * (2 * reach + 1)), 1e-5);
    }
  });
}

TEST(Neighbours, AreExactInDenseClumpsAtAnySpeed) {
  SKIP_UNDER_SANITIZERS();
  for_seeds(amount(6, 100), [](Random& random) {
    const double spread = random.pick(std::array{0.01, 1.0, 9.0});
    const double speed = random.pick(std::array{top_speed, top_speed, 3 * top_speed});
    Agents agents;
    for (int i = 0; i < 2500; ++i) {
      agents.add(Vec2{20, 20} + noise(random.next(), i) * spread);
      agents.vx[i] = to_units(speed * random.between(-1, 1));
      agents.vy[i] = to_units(-speed);
    }
    const Reach reach(random.pick(std::array{1.0, 2.0, Reach::longest}), random.pick(std::array{0.45, 1.0}));
    std::vector<Sums> expected(agents.size());
    for (int i = 0; i < agents.size(); ++i) expected[i] = sums_by_definition(agents, i, reach);
    for (const bool simd : {false, true}) {
      compute::set_simd(simd);
      for (const Structure structure : {Structure::grid, Structure::quadtree})
        EXPECT_EQ(sums_by_id(agents, {40, 40}, reach, {structure}), expected);
    }
  });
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
