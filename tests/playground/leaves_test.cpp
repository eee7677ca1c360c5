#include "sandpit/core/agents/sight.hpp"
#include "sandpit/core/agents/walls.hpp"
#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/path/pathfinder.hpp"
#include "tests/agents/trials.hpp"
#include "tests/support/level.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

std::string leaf(std::string_view type, std::string_view params = "") {
  return cat(R"({"type": ")", type, R"(", "params": {)", params, "}}");
}
std::string parent(std::string_view type, const Names& children) {
  return cat(R"({"type": ")", type, R"(", "children": [)", join(children), "]}");
}

/// Runs the nodes once, and then stands with the state "success" or "failure".
Level& trying(Level& level, const Names& nodes, const std::string& tree = "T") {
  const auto end = [](const char* how) { return leaf("End", cat(R"("how": ")", how, "\"")); };
  level.script(
      R"(sandpit.leaf{name = "End", ports = {how = ""}, tick = function(agent, _, ports) agent.state = ports.how return "running" end})",
      "end");
  return level.tree(tree, parent("IfThenElse", {parent("Sequence", nodes), end("success"), end("failure")}));
}

Seen after(const Level& level, double seconds, const char* name = "ann") {
  sim::Timeline timeline(level.document());
  timeline.seek(static_cast<sim::Tick>(seconds * 60));
  return agent_named(timeline, name);
}

std::string waiting_for(const std::string& condition) {
  return R"({"type": "Retry", "params": {"times": -1}, "children": [)" + condition + "]}";
}

TEST(Leaves, GoToArrivesJustWhenThereIsAWay) {
  for_seeds(amount(60, 1500), [](Random& random) {
    const Map map = random_map(random, 14);
    const Cell start = random_cell(random, map);
    const Cell goal = random_cell(random, map);
    if (!map.is_open(start) || !map.is_open(goal)) return;
    // A body that is narrower than a cell can go wherever straight steps do.
    std::vector<Cell> reached{start};
    for (std::size_t i = 0; i < reached.size(); ++i) {
      for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
        if (map.is_open(reached[i] + step) && std::ranges::count(reached, reached[i] + step) == 0)
          reached.push_back(reached[i] + step);
      }
    }
    const bool has_way = std::ranges::count(reached, goal) > 0;
    Level level(map);
    trying(level, {leaf("GoTo", cat(R"("to": [)", goal.x, ", ", goal.y, "]"))})
        .agent("ann", centre_of(start), "T", cat(R"("speed": 6, "radius": )", random.uniform(0.2, 0.5)));
    const Seen ann = after(level, 20);
    EXPECT_EQ(ann.state, has_way ? "success" : "failure");
    EXPECT_LE(distance(ann.position, centre_of(has_way ? goal : start)), 0.5);
  });
}

TEST(Leaves, GoToFailsForABodyTooLargeForTheGap) {
  for (const auto& [radius, result] : {std::pair{0.95, "success"}, {1.05, "failure"}}) {
    Level level(Map::from_rows(
        {".....#.....", ".....#.....", "...........", "...........", ".....#.....", ".....#....."}));
    trying(level, {leaf("GoTo", R"("to": [8, 3])")}).agent("ann", {2, 2}, "T", cat(R"("radius": )", radius));
    EXPECT_EQ(after(level, 6).state, result);
  }
}

TEST(Leaves, TheDeadlockTrialsEndInTheSceneToo) {
  SKIP_UNDER_SANITIZERS();
  for (const TrialKind& kind : trial_kinds()) {
    for_seeds(amount(kind.is_large ? 1 : 10, 100), [&kind](Random& random) {
      const Trial trial = kind.make(random);
      Level level(trial.map);
      trying(level, {leaf("GoTo", R"("to": "{goal}")")});
      // Half the trials have two teams, who avoid only those that they see.
      const int teams = random.between(1, 2);
      const agents::Walkers& walkers = trial.traffic.walkers();
      for (const agents::Walker& one : walkers)
        level.agent(cat(one.id), one.position, "T",
                    cat(R"("team": )", one.id % teams, R"(, "radius": )", one.radius, R"(, "speed": )",
                        one.speed, R"(, "keys": {"goal": [)", one.goal.x, ", ", one.goal.y, "]}"));
      sim::Timeline timeline(level.document(), {}, 0);
      std::vector<Seen> all;
      double worst_overlap = 0;
      do {
        timeline.seek(timeline.tick() + 5);
        all = agents_of(timeline);
        for (std::size_t i = 0; i < all.size(); ++i) {
          for (std::size_t j = 0; j < i; ++j)
            worst_overlap = std::max(worst_overlap, 1 - distance(all[i].position, all[j].position) /
                                                            (walkers[i].radius + walkers[j].radius));
        }
      } while (std::ranges::count(all, "success", &Seen::state) < std::ssize(all) &&
               timeline.tick() < std::lround(trial.seconds * 60));
      EXPECT_EQ(std::ranges::count(all, "success", &Seen::state), std::ssize(all))
          << kind.name << ", teams " << teams;
      EXPECT_LT(worst_overlap, 0.1) << kind.name;
    });
  }
}

TEST(Leaves, AnUnseenUnheardIntruderChangesNothing) {
  int compared = 0;
  for_seeds(amount(25, 400), [&compared](Random& random) {
    const Map map = generate_map({.width = 40, .height = 30, .seed = random.next()});
    const auto floor = [&] { return centre_of(*map.nearest_open(random_cell(random, map))); };
    const std::string choosy =
        parent("RandomFallback",
               {leaf("GoToBest"), leaf("LookAround"),
                R"({"type": "Timeout", "params": {"seconds": 3}, "children": [{"type": "Wander"}]})"});
    Level level(map);
    level.tree("Guard", parent("ReactiveFallback",
                               {parent("Sequence", {leaf("CanSee"), leaf("Chase")}),
                                parent("Sequence", {leaf("Heard"), leaf("Search", R"("around": "{noise}")")}),
                                leaf("Follow", R"("target": "intruder")"), choosy}));
    level.tree(
        "Creep",
        parent("RandomFallback",
               {leaf("Wait", R"("seconds": 1)"),
                R"({"type": "Timeout", "params": {"seconds": 2}, "children": [{"type": "Wander"}]})"}));
    level.script(R"(sandpit.metric{name = "known", value = function(world)
      local intruder = world.agent("intruder")
      for _, guard in ipairs(world.agents(1)) do
        if intruder and (guard:can_see(intruder) or guard:distance(intruder) < 1.5 or guard:heard()) then return 1 end
      end return 0 end})");
    Level with = level;
    with.agent("intruder", floor(), "Creep", R"("team": 2)");  // First, so that the guards' ids differ too.
    for (const char* name : {"a", "b", "c"}) {
      const Vec2 at = floor();
      for (Level* one : {&level, &with}) one->agent(name, at, "Guard");
    }
    sim::Timeline alone(level.document());
    sim::Timeline watched(with.document());
    for (; watched.tick() < 900 && metric(watched, "known") == 0; watched.step(), alone.step(), ++compared) {
      std::vector<Seen> guards = agents_of(watched);
      guards.erase(guards.begin());
      ASSERT_TRUE(guards == agents_of(alone)) << watched.tick();
    }
  });
  EXPECT_GT(compared, 5000);
}

TEST(Leaves, SightTakesItsConeAndItsTime) {
  const auto state_after = [](double seconds, const std::string& fields, Vec2 other) {
    Level level(
        Map::from_rows({"............", "............", "............", "......#.....", "............"}));
    trying(level, {waiting_for(leaf("CanSee"))})
        .agent("ann", {3, 2}, "T", fields)
        .agent("bob", other, "", R"("team": 2)");
    return after(level, seconds).state;
  };
  EXPECT_EQ(state_after(1.1, R"("notice": 1)", {9, 2}), "success");
  EXPECT_EQ(state_after(0.9, R"("notice": 1)", {9, 2}), "idle");
  EXPECT_EQ(state_after(2, R"("sight": 5)", {9, 2}), "idle");
  EXPECT_EQ(state_after(2, R"("facing": 180)", {9, 2}), "idle");
  EXPECT_EQ(state_after(2, R"("team": 2)", {9, 2}), "idle");
  EXPECT_EQ(state_after(2, "", {9, 4}), "idle");
}

TEST(Leaves, NoiseGoesRoundWallsAndNotThroughAShutDoor) {
  const auto state_with = [](double loudness, const char* door) {
    Level level(Map::from_rows({"..#..", "..#..", "..#..", "....."}));
    trying(level, {waiting_for(leaf("Heard")), leaf("LookAt", R"("at": "{noise}")")})
        .tree("Loud", leaf("MakeNoise", cat(R"("loudness": )", loudness)));
    level.event("door", cat(R"("from": [2, 3], "to": [2, 3], "state": ")", door, "\""))
        .agent("ann", {1, 0}, "T")
        .agent("bob", {3, 0}, "Loud", R"("team": 2)");
    return after(level, 2).state;
  };
  EXPECT_EQ(state_with(9, "open"), "success");
  EXPECT_EQ(state_with(6, "open"), "idle");
  EXPECT_EQ(state_with(30, "shut"), "idle");
}

TEST(Leaves, ALockedDoorNeedsItsKey) {
  const auto result_of = [](Names nodes) {
    Level level(Map::from_rows({"....#...", "....#...", "....#..."}));
    level.event("door", R"("name": "gate", "from": [4, 1], "to": [4, 1], "state": "locked", "key": "key")")
        .event("item", R"("kind": "key", "at": [0, 2])");
    nodes.push_back(leaf("GoTo", R"("to": [7, 0])"));
    return after(trying(level, nodes).agent("ann", {1, 0}, "T"), 8).state;
  };
  const std::string open = leaf("UseDoor", R"("door": "gate")");
  EXPECT_EQ(result_of({}), "failure");
  EXPECT_EQ(result_of({open}), "failure");
  EXPECT_EQ(result_of({leaf("PickUp", R"("item": "key")"), leaf("Carries"), open}), "success");
  EXPECT_EQ(result_of({leaf("PickUp"), leaf("Drop"), open}), "failure");
  EXPECT_EQ(result_of({leaf("PickUp"), leaf("UseDoor", R"("door": "gate", "leave": "shut")")}), "success");
}

TEST(Leaves, AChaserCatchesUpAndStrikesUntilTheOtherIsGone) {
  Level level(Map(20, 9));
  level.tree("T", parent("Sequence",
                         {leaf("CanSee"), leaf("Chase"), leaf("Attack", R"("damage": 30, "every": 0.5)")}));
  level.script(
      R"(sandpit.on_event(function(world, event) world.memory[event.type] = (world.memory[event.type] or 0) + 1 end)
                  sandpit.metric{name = "blows", value = function(world) return world.memory.attack end})");
  sim::Timeline timeline(level.agent("ann", {1, 4}, "T").agent("bob", {9, 5}, "", R"("team": 2)").document());
  timeline.seek(600);
  EXPECT_EQ(metric(timeline, "blows"), 4);
  EXPECT_EQ(metric(timeline, "agents"), 1);
}

TEST(Leaves, CoverIsOutOfSightAndFlightEndsFarOff) {
  int hidden = 0;
  for_seeds(amount(30, 500), [&hidden](Random& random) {
    const Map map = generate_map({.width = 32, .height = 24, .seed = random.next()});
    const Vec2 threat = centre_of(*map.nearest_open(random_cell(random, map)));
    const Vec2 start = centre_of(*map.nearest_open(cell_at(threat) + Cell{2, 1}));
    const std::string from = cat(R"("from": [)", threat.x, ", ", threat.y, "]");
    Level hiding(map);
    const Seen ann = after(trying(hiding, {leaf("TakeCover", from)}).agent("ann", start, "T"), 8);
    EXPECT_TRUE(ann.state == "failure" ||
                (ann.state == "success" && !agents::is_line_clear(map, threat, ann.position)))
        << ann.state;
    path::Pathfinder finder(map);
    const auto is_cover_at_hand = [&](Cell cell) {
      const auto is_seen = [&](Vec2 corner) {
        return agents::is_line_clear(map, threat, centre_of(cell) + corner);
      };
      const path::Result way = finder.find(cell_at(start), cell, {});
      return way.found() && way.cost < 9.9 &&
             std::ranges::none_of(
                 std::array<Vec2, 5>{{{}, {0.49, 0.49}, {-0.49, 0.49}, {0.49, -0.49}, {-0.49, -0.49}}},
                 is_seen);
    };
    if (std::ranges::any_of(all_cells(map), is_cover_at_hand)) {
      EXPECT_EQ(ann.state, "success");
      ++hidden;
    }
    Level fleeing(map);
    const Seen runner =
        after(trying(fleeing, {leaf("Flee", from + R"(, "distance": 5)")}).agent("ann", start, "T"), 8);
    EXPECT_EQ(runner.state, "success");
    EXPECT_GE(distance(runner.position, threat), 5);
  });
  EXPECT_GT(hidden, 0);
}

TEST(Leaves, GoToBestEndsOnTheHighestCellOfALayer) {
  for_seeds(amount(20, 300), [](Random& random) {
    const Cell peak{random.below(9), random.below(9)};
    Level level(Map(9, 9));
    level.script(
        cat("sandpit.on_start(function(world) for x = 0, 8 do for y = 0, 8 do world.set_layer('food', x, y, "
            "math.random()) end end world.set_layer('food', ",
            peak.x, ", ", peak.y, ", 1.01) end)"));
    EXPECT_EQ(
        cell_at(after(trying(level, {leaf("GoToBest", R"("layer": "food")")}).agent("ann", {4, 4}, "T"), 4)
                    .position),
        peak);
  });
}

TEST(Leaves, ASearchFindsOneRoundTheCornerAndOtherwiseGivesUp) {
  Level level(Map::from_rows({"..........", ".########.", ".#......#.", ".########.", ".........."}));
  trying(level, {leaf("Search", R"("around": [0, 0], "seconds": 15)")}).agent("ann", {0, 0}, "T");
  EXPECT_EQ(after(Level(level).agent("bob", {5, 4}, "", R"("team": 2)"), 14).state, "success");
  level.agent("bob", {5, 2}, "", R"("team": 2)");
  EXPECT_EQ(after(level, 14).state, "searching");
  EXPECT_EQ(after(level, 16).state, "failure");
}

TEST(Leaves, FasterFollowersKeepTheirLeadersPace) {
  // Of several, some may still be dropping back into the line.
  for (const auto& [followers, allowed] : {std::pair(1, 0.1), std::pair(3, 0.35)}) {
    for (const double speed : {0.5, 1.5, 2.5}) {
      Level level(Map(60, 5));
      level.tree("L", leaf("GoTo", R"("to": [59, 2])")).tree("F", leaf("Follow", R"("target": "ann")"));
      level.agent("ann", {6, 2}, "L", cat(R"("speed": )", speed));
      for (int i = 0; i < followers; ++i)
        level.agent(cat("dog ", i), centre_of({i, 2 * i}), "F", R"("speed": 5)");
      sim::Timeline timeline(level.document());
      for (timeline.seek(600); timeline.tick() < 1100; timeline.step()) {
        for (const Seen& agent : agents_of(timeline))
          ASSERT_NEAR(length(agent.velocity), speed, allowed * speed)
              << agent.name << " at " << timeline.tick();
      }
    }
  }
}

TEST(Leaves, GoToEntersThePartOfAZoneThatItCanReach) {
  Level level(Map::from_rows({"......#....", "......#....", "......#...."}));
  level.event("zone", R"("name": "yard", "from": [5, 0], "to": [10, 2])")
      .tree("T", leaf("GoTo", R"("to": "yard")"));
  EXPECT_EQ(cell_at(after(level.agent("ann", {0, 1}, "T"), 5).position).x, 5);
}

TEST(Leaves, AQueryThatScoresByTheWalkKeepsAPlaceBehindALongDetour) {
  Level level(Map::from_rows({"....................", "###################.", "...................."}));
  const std::string query = R"({"type": "FindPlace", "params": {"places": "points"},
    "children": [{"type": "PlaceTest", "params": {"measure": "walk", "prefer": "low"}}]})";
  level.event("point", R"("name": "far", "at": [0, 2])").event("point", R"("name": "nearer", "at": [1, 2])");
  trying(level, {query, leaf("GoTo", R"("to": "{place}")")}).agent("ann", {0, 0}, "T");
  EXPECT_EQ(after(level, 20).state, "success");
  EXPECT_EQ(cell_at(after(level, 20).position), (Cell{1, 2}));
}

TEST(Leaves, APatrolPassesEachPointInTurnAndASignalCallsAMate) {
  const std::vector<Vec2> corners{{1, 1}, {8, 1}, {8, 6}};
  Level level(Map(12, 9));
  level.event("route", R"("points": [[1, 1], [8, 1], [8, 6]], "loops": false)")
      .tree("P", leaf("Patrol", R"("pause": 0.2, "pace": 1)"))
      .tree("F", leaf("Follow", R"("target": "ann")"));
  sim::Timeline timeline(Level(level).agent("ann", {0, 0}, "P").agent("dog", {0, 3}, "F").document());
  std::string visits;
  for (; visits.size() < 6 && timeline.tick() < 3000; timeline.step()) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
      if (distance(agent_named(timeline, "ann").position, corners[i]) < 1 && !visits.ends_with(cat(i)))
        visits += cat(i);
    }
  }
  EXPECT_EQ(visits, "012101");
  EXPECT_LT(distance(agent_named(timeline, "ann").position, agent_named(timeline, "dog").position), 2.5);

  trying(level, {waiting_for(leaf("Signalled")), leaf("GoTo", R"("to": "{call}")")})
      .tree("S", leaf("Signal", R"("at": [10, 7])"))
      .agent("ann", {0, 0}, "T");
  EXPECT_EQ(cell_at(after(Level(level).agent("bob", {5, 0}, "S"), 6).position), (Cell{10, 7}));
  EXPECT_EQ(after(level.agent("bob", {5, 0}, "S", R"("team": 2)"), 6).state, "idle");
}

TEST(Leaves, KeysHoldListsAndCanBeUnset) {
  Level level(Map(9, 9));
  const auto is = [](const char* test) {
    return leaf("CheckBlackboard", cat(R"("key": "seen", "test": ")", test, "\""));
  };
  trying(level,
         {is("is-unset"), waiting_for(leaf("ListSeen", R"("at_least": 2)")), is("is-set"),
          leaf("TakeFromList", R"("key": "seen", "into": "first")"), leaf("GoTo", R"("to": "{first}")"),
          leaf("UnsetBlackboard", R"("key": "seen")"), is("is-unset")});
  const Seen ann = after(level.agent("ann", {0, 4}, "T")
                             .agent("far", {8, 1}, "", R"("team": 2)")
                             .agent("near", {6, 7}, "", R"("team": 2)"),
                         5);
  EXPECT_EQ(ann.state, "success");
  EXPECT_LT(distance(ann.position, {6, 7}), 1.5);
}

}  // namespace
TEST(Leaves, ARouteOverBareFloorIsStraight) {
  Level level(Map(30, 20));
  trying(level, {leaf("GoTo", R"("to": [23, 11])")}).agent("ann", {3, 3}, "T");
  for (const double seconds : {1.0, 3.0, 5.0})
    EXPECT_LT(distance_to_segment(after(level, seconds).position, {3, 3}, {23, 11}), 0.2);
}

TEST(Leaves, ChasersComeToRestRoundAQuarryThatStands) {
  Level level(Map(20, 20));
  level.tree("T", parent("Sequence", {leaf("CanSee"), leaf("Chase")}))
      .agent("bob", {12, 10}, "", R"("team": 2)");
  for (int i = 0; i < 4; ++i) level.agent(cat("guard ", i), {4.0 + i, 10}, "T");
  sim::Timeline timeline(level.document());
  timeline.seek(900);
  const std::vector<Seen> settled = agents_of(timeline);
  timeline.seek(1200);
  EXPECT_TRUE(agents_of(timeline) == settled);
  EXPECT_EQ(agent_named(timeline, "bob").position, (Vec2{12, 10}));
}

// What docs/tutorial.md promises of its guard.
TEST(Leaves, AGuardRunsToWhereItLastSawTheIntruderOrFleesWithoutDithering) {
  const auto guard_with = [](const std::string& answer) {
    Level level(Map(40, 24));
    level.tree("T", parent("ReactiveFallback", {parent("Sequence", {leaf("CanSee"), answer}), leaf("Idle")}));
    return level.agent("ann", {16, 5}, "T").agent("bob", {24, 5}, "", R"("team": 2)");
  };
  Level lost = guard_with(leaf("Chase"));
  lost.event("move", R"("tick": 40, "name": "bob", "at": [2, 22])");
  EXPECT_LT(distance(after(lost, 5).position, {24, 5}), 0.5);
  EXPECT_GT(distance(after(guard_with(leaf("Flee", R"("distance": 12)")), 3).position, {24, 5}), 11.9);
}

}  // namespace sandpit::test
