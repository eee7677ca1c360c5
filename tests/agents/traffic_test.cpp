#include "sandpit/core/agents/walls.hpp"
#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/sim/archives.hpp"
#include "tests/agents/trials.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using namespace agents;

class Deadlocks : public testing::TestWithParam<std::size_t> {};

TEST_P(Deadlocks, EveryoneArrivesWithoutOverlapAndThenStandsStill) {
  if (trial_kinds()[GetParam()].is_large) {
    SKIP_UNDER_SANITIZERS();
  }
  const TrialKind& kind = trial_kinds()[GetParam()];
  for_seeds(amount(kind.is_large ? 8 : 100, 300), [&kind](Random& random) {
    Trial trial = kind.make(random);
    const TrialResult result = run_trial(trial);
    EXPECT_EQ(result.latecomers, 0);
    EXPECT_LT(result.worst_overlap, 0.01);
    EXPECT_LE(result.deepest_in_wall, 2 * wall_slack + 1e-9);

    // Those that stepped aside after arriving go back first.
    TrafficScratch scratch;
    for (int tick = 0; tick < 30 * 60; ++tick) trial.traffic.step(trial.map, scratch);
    for (const Walker& walker : trial.traffic.walkers()) {
      EXPECT_TRUE(walker.is_at_rest()) << walker.id;
      EXPECT_EQ(walker.velocity, Vec2());
    }
  });
}

INSTANTIATE_TEST_SUITE_P(Traffic, Deadlocks, testing::Range<std::size_t>(0, trial_kinds().size()),
                         [](const auto& one) { return trial_kinds()[one.param].name; });

TEST(Traffic, ABodyDrivenByForcesFollowsTheSameRoutesAndKeepsOutOfWalls) {
  int arrivals = 0;
  for_seeds(amount(80, 1500), [&arrivals](Random& random) {
    const Map map = random_map(random, 14);
    const Cell start = random_cell(random, map);
    const Cell goal = random_cell(random, map);
    if (!map.is_open(start) || !map.is_open(goal)) return;
    std::vector<bool> has_arrived;
    for (const Locomotion locomotion : {Locomotion::walking, Locomotion::forces}) {
      Traffic traffic;
      TrafficScratch scratch;
      traffic.send(traffic.add(centre_of(start), 0.3, 4), centre_of(goal));
      const Walker& walker = traffic.walkers().front();
      for (int tick = 0; tick < 60 * 60 && !walker.is_at_rest(); ++tick) {
        traffic.step(map, scratch, {.locomotion = locomotion});
        ASSERT_TRUE(map.is_open(cell_at(walker.position)));
      }
      has_arrived.push_back(distance(walker.position, centre_of(goal)) < 0.5);
    }
    EXPECT_EQ(has_arrived[1], has_arrived[0]);
    arrivals += has_arrived[1] ? 1 : 0;
  });
  EXPECT_GT(arrivals, 10);
}

// On this seed, two large walkers wedge each other in a door while one of them is giving way.
TEST(Traffic, OneThatCannotUseItsRightOfWayGivesItUp) {
  Random random(5031);
  Trial trial = trial_kinds().back().make(random);
  EXPECT_EQ(run_trial(trial).latecomers, 0);
}

struct Stage {
  Map map;
  Traffic traffic;
  TrafficScratch scratch;

  void run(double seconds) {
    for (int tick = 0; tick < seconds * 60; ++tick) traffic.step(map, scratch);
  }
  std::uint64_t hash() {
    return sim::hash_fields([this](Archive& a) { traffic.fields(a); });
  }
};

TEST(Traffic, ReplansWhenAWallComesOrGoes) {
  Stage stage{Map::from_rows({".........", "....#....", "....#....", "....#....", "........."})};
  const int id = stage.traffic.add({0, 1}, 0.4, 3);
  stage.traffic.send(id, {8, 1});
  stage.run(0.5);
  stage.map.paint({4, 0}, wall);
  stage.run(1.5);
  EXPECT_GT(stage.traffic.walker(id).position.y, 3);
  stage.run(3);
  EXPECT_EQ(stage.traffic.walker(id).errand, Errand::arrived);

  stage.traffic.send(id, {0, 1});
  stage.run(0.2);
  stage.map.paint({4, 0}, ground);
  stage.run(1.2);
  EXPECT_LT(stage.traffic.walker(id).position.y, 1);

  stage.map = Map::from_rows({".#.......", ".#.......", ".#.......", ".#.......", ".#......."});
  stage.run(0.1);
  EXPECT_EQ(stage.traffic.walker(id).errand, Errand::no_route);
}

TEST(Traffic, AWalkerIsMovedOutOfAWallThatIsPaintedOnIt) {
  Stage stage{Map(6, 6)};
  const int id = stage.traffic.add({2, 2}, 0.8, 3);
  stage.run(0.1);
  stage.map.paint({2, 2}, wall);
  stage.run(0.1);
  EXPECT_EQ(depth_in_wall(stage.map, stage.traffic.walker(id).position, 0.8), 0);
}

TEST(Traffic, WalkersThatAreAddedOnOneSpotSpreadOut) {
  Stage stage{Map(20, 20)};
  for (int i = 0; i < 12; ++i) stage.traffic.add({10, 10}, 0.4, 3);
  stage.run(10);
  for (const Walker& one : stage.traffic.walkers()) {
    EXPECT_EQ(one.velocity, Vec2());
    for (const Walker& other : stage.traffic.walkers())
      EXPECT_TRUE(one.id == other.id || distance(one.position, other.position) >= 0.8);
  }
}

TEST(Traffic, OneThatIsSentOnEveryTickStallsOnlyWhenItIsBlocked) {
  Stage stage{Map::from_rows({"..........######....", "....................", "..........######...."})};
  const int chaser = stage.traffic.add({0, 1}, 0.4, 3);
  stage.traffic.add({13, 1}, 0.4, 3);
  for (int tick = 0; tick < 15 * 60; ++tick) {
    stage.traffic.send(chaser, {19, 1});
    stage.traffic.step(stage.map, stage.scratch);
    ASSERT_TRUE(tick > 120 || stage.traffic.walker(chaser).headway.stalled_ticks < 10) << tick;
  }
  EXPECT_GT(stage.traffic.walker(chaser).position.x, 18.5);
}

TEST(Traffic, ALargeBodyGoesToAPlaceBesideAWallIfItsToleranceAllows) {
  for (const double tolerance : {0.1, 1.5}) {
    Stage stage{Map(12, 12)};
    const int id = stage.traffic.add({3, 3}, 1.2, 3);
    stage.traffic.send(id, {11.3, 5}, tolerance);
    stage.run(5);
    EXPECT_EQ(stage.traffic.walker(id).errand, tolerance > 1 ? Errand::arrived : Errand::no_route);
  }
}

TEST(Traffic, ManyWithOneGoalEachGetThere) {
  Stage stage{Map(20, 20)};
  for (int i = 0; i < 30; ++i)
    stage.traffic.send(stage.traffic.add(centre_of({i % 10 * 2, i / 10}), 0.4, 3), {10, 14}, 0.5);
  stage.run(90);
  for (const Walker& walker : stage.traffic.walkers()) {
    EXPECT_EQ(walker.errand, Errand::arrived);
    EXPECT_TRUE(walker.is_at_rest());
  }
}

TEST(Traffic, AThousandRequestsAreSpreadOverTicksAndOneGoalSharesAField) {
  const auto total_effort = [](bool share_a_goal) {
    Random random(1);
    Stage stage{generate_map({.width = 128, .height = 128})};
    const auto any_place = [&] { return centre_of(*stage.map.nearest_open(random_cell(random, stage.map))); };
    const Vec2 common_goal = any_place();
    for (int i = 0; i < 1000; ++i) {
      const int id = stage.traffic.add(any_place(), 0.2, 3);
      stage.traffic.send(id, share_a_goal ? common_goal : any_place());
    }
    const TrafficSettings settings;
    const auto one_search = static_cast<std::int64_t>(stage.map.cell_count());
    std::int64_t total = 0;
    for (int ticks = 1; stage.traffic.routes_awaited() > 0 && ticks < 1000; ++ticks) {
      stage.traffic.step(stage.map, stage.scratch, settings);
      total += stage.scratch.searched;
      EXPECT_LE(total, ticks * settings.search_effort + one_search * 1.1);
    }
    EXPECT_EQ(stage.traffic.routes_awaited(), 0U);
    return total;
  };
  EXPECT_LT(total_effort(true) * 3, total_effort(false));
}

TEST(Traffic, ASavedCopyWithNoScratchGoesOnBitForBit) {
  for_seeds(amount(3, 30), [](Random& random) {
    const Trial trial = trial_kinds().back().make(random);
    Stage original{trial.map, trial.traffic};
    for (int round = 0; round < 12; ++round) {
      Stage copy{original.map};
      sim::load_fields(sim::save_fields([&](Archive& a) { original.traffic.fields(a); }),
                       [&](Archive& a) { copy.traffic.fields(a); });
      const double seconds = random.uniform(0, 1.5);
      original.run(seconds);
      copy.run(seconds);
      ASSERT_EQ(copy.hash(), original.hash());

      original.map.paint(random_cell(random, original.map), wall);
      original.traffic.remove(random.pick(original.traffic.walkers()).id);
      original.traffic.stop(random.pick(original.traffic.walkers()).id);
      const Vec2 goal = centre_of(random_cell(random, original.map));
      for (int i = 0; i < 60; ++i) original.traffic.send(random.pick(original.traffic.walkers()).id, goal);
    }
  });
}

TEST(Traffic, RefusesWhatItCannotMove) {
  Traffic traffic;
  EXPECT_TRUE(has_text(error_of([&] { traffic.add({}, 9, 3); }), "a radius must be from 0.05 to 4, not 9"));
  EXPECT_TRUE(has_text(error_of([&] { traffic.add({}, 0.4, 0); }), "a speed must be above 0"));
  EXPECT_TRUE(has_text(error_of([&] { traffic.send(3, {}); }), "there is no walker 3"));
  EXPECT_TRUE(traffic.walkers().empty());
}

}  // namespace
}  // namespace sandpit::test
