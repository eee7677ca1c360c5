#include <set>

#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/work.hpp"
#include "scenes/playground/playground.hpp"
#include "tests/support/level.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test::floors {
namespace {

constexpr const char* two_floors =
    R"({"format": "sandpit.map", "version": 1, "rows": ["....#...."], "links": [
  {"from": [3, 0], "to": [5, 0], "cost": 6, "kind": "stairs", "both_ways": true},
  {"from": [0, 0], "to": [8, 0], "cost": 0.5, "kind": "teleport"}]})";

Map rooms() { return Map::from_rows({"......#......", "......#......", "......#......"}); }

TEST(Floors, ThePathCommandTakesLinksSaysWhichAndCanBarThem) {
  const TemporaryFolder folder;
  Names query{"path", folder.write("map.json", two_floors), "--from", "1,0", "--to", "7,0", "--algorithm",
              "jps"};
  const auto quickest = sandpit(query);
  EXPECT_EQ(quickest.json().at("cost"), Value(2.5));
  EXPECT_EQ(io::json_line(quickest.json().at("path")), "[[1,0],[0,0],[8,0],[7,0]]");
  EXPECT_EQ(quickest.json().at("links").as_array().at(0).text_at("kind"), "teleport");
  EXPECT_TRUE(has_text(quickest.err, "JPS would jump past links"));
  query.insert(query.end(), {"--bar", "teleport"});
  EXPECT_EQ(sandpit(query).json().at("cost"), Value(10));
  query.insert(query.end(), {"--bar", "stairs", "--bar", "stair"});
  const auto barred = sandpit(query);
  EXPECT_EQ(barred.json().at("found"), Value(false));
  EXPECT_TRUE(has_text(barred.err, R"(no link of the kind "stair")"));
}

TEST(Floors, ASceneThatTakesNoLinksSaysSoAndKeepsThem) {
  const TemporaryFolder folder;
  const auto run = sandpit({"run", "fleet", "--map", folder.write("map.json", two_floors), "--ticks", "5",
                            "--save", folder / "scene.json"});
  EXPECT_TRUE(has_text(run.err, "links, which play no part"));
  Warnings warnings;
  const sim::Timeline timeline(catalog().load_document(folder / "scene.json", warnings));
  EXPECT_TRUE(timeline.world().map().links().empty());
  EXPECT_EQ(sim::newest_map(timeline).links().size(), 2);
}

TEST(Floors, TheSearchScenesAgentTakesALinkUntilItIsRemoved) {
  sim::Document document = document_of("astar", {{"loop", false}});
  document.setup.map = rooms();
  for (const char* event : {R"({"type": "link", "from": [4, 2], "to": [8, 0]})",
                            R"({"type": "request", "from": [0, 0], "to": [12, 2]})",
                            R"({"tick": 200, "type": "request", "from": [0, 0], "to": [12, 2]})",
                            R"({"tick": 205, "type": "unlink", "at": [8, 0]})"})
    document.events.push_back(std::make_shared<const sim::Event>(event_of(document.scene->info, event)));
  sim::Timeline timeline(document);
  for (sim::Tick tick = 0; tick < 400; ++tick) {
    timeline.seek(tick);
    ASSERT_TRUE(rooms().is_open(cell_at(agent_named(timeline, "agent").position)));
  }
  EXPECT_EQ(metric(timeline, "arrivals"), 1);
  EXPECT_EQ(metric(timeline, "replans"), 1);
}

TEST(Floors, AnAgentHalfWayOverALinkIsSavedAndRewoundWhole) {
  Level level(rooms());
  level.tree("Go", R"({"type": "GoTo", "params": {"to": [12, 1]}})")
      .event("link", R"("from": [5, 1], "to": [7, 1], "cost": 6, "kind": "ladder")")
      .agent("climber", {4, 1}, "Go")
      .agent("cart", {0, 1}, "Go", R"("barred_links": "drop, ladder")");
  sim::Timeline timeline(level.document());
  timeline.seek(80);
  const std::uint64_t half_way = timeline.world().hash();
  EXPECT_EQ(cell_at(agent_named(timeline, "climber").position), Cell(5, 1));
  sim::Timeline reopened(reloaded(timeline.snapshot()));
  for (sim::Timeline* run : {&timeline, &reopened}) run->seek(400);
  EXPECT_EQ(reopened.world().hash(), timeline.world().hash());
  EXPECT_EQ(cell_at(agent_named(reopened, "climber").position), Cell(12, 1));
  EXPECT_EQ(agent_named(reopened, "cart").position, Vec2(0, 1));
  reopened.seek(80);
  EXPECT_EQ(reopened.world().hash(), half_way);
}

TEST(Floors, AChaserWhoSeesItsQuarryTakeTheStairsFollows) {
  Level level(rooms());
  level.tree("Go", R"({"type": "GoTo", "params": {"to": [12, 1]}})")
      .tree("Chase", R"({"type": "Sequence", "children": [{"type": "Remembers"}, {"type": "Chase"}]})")
      .event("link", R"("from": [5, 1], "to": [7, 1], "cost": 1, "kind": "stairs")")
      .agent("quarry", {4, 1}, "Go", R"("team": 0)")
      .agent("chaser", {0, 1}, "Chase", R"("notice": 0)");
  sim::Timeline timeline(level.document());
  timeline.seek(400);
  EXPECT_LT(distance(agent_named(timeline, "chaser").position, {12, 1}), 2);
}

TEST(Floors, AScriptsLayerOfTheSameNameSharesThatOfTheLinks) {
  Level level(rooms());
  level.event("link", R"("from": [5, 1], "to": [7, 1])");
  sim::Timeline plain(level.document());
  level.script(
      R"(sandpit.layer{name = "links", draw = function(world, draw) draw.line({0, 0}, {1, 1}) end})");
  sim::Timeline scripted(level.document());
  const auto shapes_in = [](sim::Timeline& run) {
    return run.world().draw({}, run.scratch()).layers.front().shapes.size();
  };
  EXPECT_EQ(names_of(scripted.world().info().layers), names_of(plain.world().info().layers));
  EXPECT_EQ(shapes_in(scripted), shapes_in(plain) + 1);
}

TEST(Floors, InThePresetWardensPursueOverStairsAndSeldomWait) {
  const TemporaryFolder folder;
  sandpit({"run", "playground", "--preset", "floors", "--ticks", "0", "--save", folder / "scene.json"});
  Warnings warnings;
  sim::Timeline timeline(catalog().load_document(folder / "scene.json", warnings));
  int pursuits = 0;
  double stuck = 0;  // Samples. One who waits for the lift counts.
  std::set<std::string> kinds;
  for (sim::Tick tick = 0; tick < 120 * sim::Tick{ticks_per_second}; tick += 10) {
    timeline.seek(tick);
    const agents::Cast& cast =
        static_cast<const sim::WorldOf<scenes::playground::Scene>&>(timeline.world()).state().cast;
    for (const agents::Character& one : cast.characters()) {
      const agents::Walker& body = cast.body_of(one);
      if (!body.is_on_link()) continue;
      kinds.insert(body.crossing.link.kind);
      EXPECT_FALSE(body.crossing.link.is_among(body.barred_links));
      pursuits += one.activity == agents::Activity::chasing ? 1 : 0;
    }
    stuck += metric(timeline, "stuck");
  }
  EXPECT_GT(pursuits, 0);
  EXPECT_LT(stuck, 15);
  EXPECT_EQ(kinds, (std::set<std::string>{"drop", "lift", "stairs"}));
}

}  // namespace
}  // namespace sandpit::test::floors
