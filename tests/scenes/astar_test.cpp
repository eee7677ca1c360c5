#include "scenes/astar/astar.hpp"

#include "sandpit/core/grid/clearance.hpp"
#include "sandpit/core/grid/generators.hpp"
#include "tests/support/geometry.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

const scenes::astar::State& state_of(const sim::Timeline& timeline) {
  return dynamic_cast<const sim::WorldOf<scenes::astar::Scene>&>(timeline.world()).state();
}

TEST(AstarScene, ThePathFollowsAnEditWithoutATick) {
  sim::Document document = document_of("astar");
  document.setup.map = Map(5, 3);
  sim::Timeline timeline(document);
  const sim::SceneInfo& info = timeline.world().info();
  timeline.append(event_of(info, R"({"type": "request", "from": [0, 0], "to": [4, 0]})"));
  EXPECT_EQ(metric(timeline, "cost"), 4);
  timeline.append(event_of(info, R"({"type": "stroke", "from": [2, 0], "to": [2, 2]})"));
  EXPECT_EQ(metric(timeline, "found"), 0);
  EXPECT_EQ(metric(timeline, "expanded"), 0);
}

TEST(AstarScene, TheAgentReplansWhenBlockedAndStillArrives) {
  Warnings none;
  sim::Timeline timeline(catalog().load_document("closing-door", none));
  timeline.seek(119);
  EXPECT_EQ(metric(timeline, "replans"), 0);
  timeline.seek(900);
  EXPECT_EQ(metric(timeline, "replans"), 1);
  EXPECT_EQ(metric(timeline, "arrivals"), 1);
}

TEST(AstarScene, TheAgentNeverJumpsOrTouchesAWallWhileTheMapChanges) {
  for_seeds(amount(15, 300), [](Random& random) {
    sim::Timeline timeline(document_of("astar", {{"loop", false}, {"smooth", random.chance(0.5)}}));
    for (int tick = 0; tick < 600; ++tick) {
      const Vec2 before = state_of(timeline).agent.position;
      const Cell cell = cell_at(before) + Cell{random.between(-4, 4), random.between(-4, 4)};
      if (random.chance(0.1) && distance(centre_of(cell), before) > 1 &&
          timeline.world().map().contains(cell)) {
        timeline.append(event_of(timeline.world().info(),
                                 cat(R"({"type": "paint", "cells": [[)", cell.x, ",", cell.y, "]]}")));
      }
      timeline.step();
      const Vec2 after = state_of(timeline).agent.position;
      ASSERT_LE(distance(before, after), 8.0 / 60 + 1e-9);
      ASSERT_FALSE(touches_a_wall(timeline.world().map(), after, after));
    }
  });
}

TEST(AstarScene, AWatchedSearchTakesItsExpansionsATick) {
  sim::Timeline timeline(document_of("astar", {{"watch", true}, {"expansions_per_tick", 3}}));
  timeline.seek(10);
  EXPECT_EQ(metric(timeline, "watched"), 30);
  EXPECT_EQ(metric(timeline, "walked"), 0);
  timeline.seek(9);
  EXPECT_EQ(metric(timeline, "watched"), 27);
  timeline.seek(400);
  EXPECT_EQ(metric(timeline, "watched"), metric(timeline, "expanded"));
  EXPECT_GT(metric(timeline, "walked"), 0);
}

TEST(AstarScene, TheTrapPunishesGreed) {
  sim::Timeline timeline(catalog().preset(catalog().scene("astar"), "trap"));
  const double greedy = metric(timeline, "cost");
  timeline.append(event_of(timeline.world().info(), R"({"type": "set", "name": "weight", "value": 1})"));
  EXPECT_GT(greedy, metric(timeline, "cost") + 1);
}

TEST(AstarScene, JpsAnswersUntilTheLabelsAreBuiltAndNoStateDependsOnThem) {
  sim::Document document = document_of("astar", {{"algorithm", "labels"}});
  document.setup.map = generate_map({.kind = Generator::scatter, .width = 128, .height = 128});
  sim::Timeline timeline(document);
  const auto notices = [&timeline](bool waits) {
    std::string all;
    for (const auto& notice : timeline.world().draw({.waits = waits}, timeline.scratch()).notices)
      all += notice.text;
    return all;
  };
  EXPECT_TRUE(has_text(notices(false), "JPS answers while the labels are built"));
  EXPECT_TRUE(has_text(notices(true), cat("Cost ", fixed_text(metric(timeline, "cost"), 2))));
  EXPECT_TRUE(has_text(notices(false), "labels read"));
  sim::Timeline unwatched(document);
  timeline.seek(100);
  unwatched.seek(100);
  EXPECT_EQ(timeline.world().hash(), unwatched.world().hash());
}

TEST(AstarScene, OnTheNavmeshTheAgentArrivesAndStaysOutOfWalls) {
  for (const double radius : {0.0, 0.4}) {
    sim::Timeline timeline(
        document_of("astar", {{"algorithm", "navmesh"}, {"radius", radius}, {"loop", false}}));
    for (int tick = 0; tick < 600; ++tick) {
      timeline.step();
      const Vec2 at = state_of(timeline).agent.position;
      ASSERT_FALSE(comes_near_wall(timeline.world().map(), at, at, std::max(radius - 1e-6, 1e-3)));
    }
    EXPECT_EQ(metric(timeline, "arrivals"), 1);
    EXPECT_NEAR(metric(timeline, "walked"), metric(timeline, "cost"), 0.1);
  }
}

}  // namespace
}  // namespace sandpit::test
