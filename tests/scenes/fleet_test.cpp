#include "scenes/fleet/fleet.hpp"

#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

const scenes::fleet::State& fleet_of(const sim::Timeline& timeline) {
  return dynamic_cast<const sim::WorldOf<scenes::fleet::Scene>&>(timeline.world()).state();
}

sim::Document fleet_preset(const std::string& name) {
  return catalog().preset(catalog().scene("fleet"), name);
}

void command_fleet(sim::Timeline& timeline, const std::string& json) {
  timeline.append(event_of(timeline.world().info(), json));
}

TEST(Fleet, ThePlanImprovesAndThenAllGetHome) {
  sim::Timeline timeline(document_of("fleet"));
  const double first = metric(timeline, "sum_of_costs");
  timeline.seek(100);
  EXPECT_EQ(metric(timeline, "steps"), 0);
  EXPECT_LT(metric(timeline, "sum_of_costs"), 0.9 * first);
  timeline.seek(2400);
  EXPECT_EQ(metric(timeline, "home"), 120);
  EXPECT_EQ(metric(timeline, "arrivals"), 120);
  EXPECT_EQ(metric(timeline, "finished"), 1);
}

TEST(Fleet, BodiesNeverTouchOrJumpWhileWallsArePainted) {
  for_seeds(amount(3, 40), [](Random& random) {
    sim::Timeline timeline(document_of(
        "fleet", {{"agents", 50}, {"new_goals", true}, {"head_start", 0}, {"speed", 9}}, random.next()));
    for (int tick = 0; tick < 500; ++tick) {
      const Cell cell = random_cell(random, timeline.world().map());
      if (random.chance(0.1))
        command_fleet(timeline, cat(R"({"type": "paint", "cells": [[)", cell.x, ",", cell.y, "]]}"));
      const scenes::fleet::State before = fleet_of(timeline);
      timeline.step();
      const scenes::fleet::State& state = fleet_of(timeline);
      for (std::size_t i = 0; i < state.robots.size(); ++i) {
        const Vec2 at = state.position_of(state.robots[i]);
        ASSERT_LE(distance(at, before.position_of(before.robots[i])), 9.0 / 60 + 1e-9);
        ASSERT_TRUE(timeline.world().map().is_open(state.robots[i].at));
        for (std::size_t other = 0; other < i; ++other)
          ASSERT_GT(distance(at, state.position_of(state.robots[other])), 0.7);
      }
    }
    EXPECT_GT(metric(timeline, "plans"), 5);
    EXPECT_GT(metric(timeline, "arrivals"), 50);
  });
}

TEST(Fleet, AnImpossibleInstanceIsExplainedAndAnEditSolvesIt) {
  sim::Timeline timeline(fleet_preset("impossible"));
  EXPECT_EQ(fleet_of(timeline).plan->verdict, mapf::Verdict::impossible);
  EXPECT_TRUE(has_text(timeline.world().draw({}, timeline.scratch()).notices.at(0).text, "no room to pass"));
  timeline.seek(100);
  command_fleet(timeline, R"({"type": "paint", "cells": [[6, 1]], "value": "."})");
  timeline.seek(700);
  EXPECT_EQ(metric(timeline, "home"), 2);
}

TEST(Fleet, OneThatIsWalledInDoesNotStopTheRest) {
  sim::Document document = document_of("fleet", {{"agents", 0}});
  document.setup.map = Map::from_rows({".#...", "##..."});
  sim::Timeline timeline(document);
  command_fleet(timeline, R"({"type": "agent", "from": [0, 0], "to": [4, 0]})");
  command_fleet(timeline, R"({"type": "agent", "from": [2, 0], "to": [4, 1]})");
  timeline.seek(300);
  EXPECT_EQ(metric(timeline, "solved"), 0);
  EXPECT_EQ(metric(timeline, "stuck"), 1);
  EXPECT_EQ(metric(timeline, "home"), 1);
  command_fleet(timeline, R"({"type": "move", "from": [0, 0], "to": [2, 1]})");
  timeline.seek(500);
  EXPECT_EQ(metric(timeline, "home"), 2);
  command_fleet(timeline, R"({"type": "remove", "at": [4, 1]})");
  EXPECT_EQ(metric(timeline, "agents"), 1);
}

/// The viewport's gauges must have a value just when the metrics do.
void expect_gauges_to_match_metrics(sim::Timeline& timeline) {
  const sim::Picture picture = timeline.world().draw({}, timeline.scratch());
  for (const auto& [gauge, name] :
       {std::pair("Cost over bound", "cost_ratio"), std::pair("Arrivals a step", "throughput")}) {
    const auto shown = std::ranges::find(picture.gauges, gauge, &sim::Picture::Gauge::name);
    const double value = metric(timeline, name);
    EXPECT_EQ(shown == picture.gauges.end() ? "" : shown->value,
              std::isnan(value) ? "" : fixed_text(value, 2))
        << name;
  }
}

TEST(Fleet, TheViewportShowsNoFigureThatTheMetricsLack) {
  sim::Document document = document_of("fleet", {{"agents", 0}, {"new_goals", true}});
  document.setup.map = Map::from_rows({".#...", "##..."});
  sim::Timeline timeline(document);
  command_fleet(timeline, R"({"type": "agent", "from": [2, 0], "to": [4, 1]})");
  EXPECT_EQ(metric(timeline, "cost_ratio"), 1);
  expect_gauges_to_match_metrics(timeline);
  command_fleet(timeline, R"({"type": "agent", "from": [0, 0], "to": [4, 0]})");  // It is walled in.
  EXPECT_TRUE(std::isnan(metric(timeline, "cost_ratio")));
  expect_gauges_to_match_metrics(timeline);
  for (const sim::Picture::Notice& notice : timeline.world().draw({}, timeline.scratch()).notices)
    EXPECT_FALSE(has_text(notice.text, "times the bound"));
  timeline.seek(200);
  expect_gauges_to_match_metrics(timeline);
}

TEST(Fleet, AddingAnAgentToAFullMapSaysThatThereIsNoRoom) {
  sim::Document document = document_of("fleet", {{"agents", 2}});
  document.setup.map = Map::from_rows({"..#"});
  sim::Timeline timeline(document);
  const std::string error =
      error_of([&] { command_fleet(timeline, R"({"type": "agent", "from": [0, 0], "to": [1, 0]})"); });
  EXPECT_TRUE(has_text(error, "no room for another agent"));
  EXPECT_EQ(metric(timeline, "agents"), 2);
}

TEST(Fleet, TheWarehouseKeepsDelivering) {
  sim::Timeline timeline(fleet_preset("warehouse"));
  timeline.seek(1200);
  const double arrivals = metric(timeline, "arrivals");
  const double steps = metric(timeline, "steps");
  timeline.seek(2400);
  // A trip is about 28 steps, so 150 agents that never met would make about 5 a step.
  EXPECT_GT((metric(timeline, "arrivals") - arrivals) / (metric(timeline, "steps") - steps), 3.5);
  EXPECT_EQ(metric(timeline, "throughput"), metric(timeline, "arrivals") / metric(timeline, "steps"));
}

TEST(Fleet, TheInspectorNamesWhomAnAgentWaitsFor) {
  sim::Timeline timeline(fleet_preset("siding"));
  timeline.seek(20);
  std::string rows;
  for (const int agent : {0, 1}) {
    const sim::View view{.selection = sim::Selection{{}, agent}};
    for (const sim::Section& section : timeline.world().inspect(view, timeline.scratch()).sections) {
      for (const auto& row : section.rows) rows += row.second + "\n";
    }
  }
  EXPECT_TRUE(has_text(rows, " to agent "));
}

}  // namespace
}  // namespace sandpit::test
