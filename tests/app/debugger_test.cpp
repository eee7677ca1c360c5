#include "app/editor/model/engine.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

using app::editor::Engine;
using On = bt::Breakpoint::On;

sim::Tick settled(Engine& engine) {
  while (engine.seconds_until_due() && engine.timeline().tick() < 5000) engine.advance([] { return false; });
  return engine.timeline().tick();
}

TEST(Debugger, RunsForwardAndBackwardThroughTheSameHits) {
  sim::Document document = document_of("mingle", {{"game", false}, {"participants", 9}, {"auto_click", 0.5}});
  document.marks.breakpoints = {{"AgentTriangle", "root/Eliminate/Burst/Repeat/Delay/Shoot", On::success},
                                {"Bullet", "$Order", On::change}};
  Engine engine(reloaded(document), sim::default_keyframe_budget);
  engine.set_speed(app::editor::flat_out);
  std::vector<sim::Tick> hits;
  for (int i = 0; i < 6; ++i) {  // Three orders, then three shots.
    engine.play(true);
    hits.push_back(settled(engine));
  }
  EXPECT_EQ(hits[5] - hits[4], 15);
  EXPECT_EQ(engine.frame({}).hit.agent, 9);
  for (int i = 4; i >= -1; --i) {
    engine.run_back();
    EXPECT_EQ(settled(engine), hits[std::max(i, 0)]);
  }
  engine.watch_activity({.agents = {1}});
  settled(engine);
  const app::editor::Frame frame = engine.frame({});
  Names branches;
  for (const auto& span : frame.activity.lanes.at(0).branches) branches.push_back(*span.text);
  branches.resize(4);
  EXPECT_EQ(branches, (Names{"Wander", "March", "Circle", "Left over"}));
}

TEST(Cli, TracesATreeAndReplacesOneInAScene) {
  const std::string tree = source_path("tests/fixtures/tree-v1.json");
  EXPECT_EQ(sandpit({"tree", tree, "--ticks", "3"}).out,
            R"({"tick":0,"status":"running","events":["enter a","tick a"]}
{"tick":1,"status":"running","events":["tick a"]}
{"tick":2,"status":"running","events":["tick a","exit a success","enter b","tick b","exit b success"]}
)");
  const Value idle = sandpit({"run", "mingle", "--ticks", "200", "--set", "auto_click=1", "--tree",
                              "ParticipantLeader=" + tree})
                         .json();
  EXPECT_EQ(idle.at("metrics").at("round").as_integer(), 0);
  EXPECT_TRUE(has_text(sandpit({"run", "mingle", "--ticks", "1", "--tree", "Bulet=" + tree}).err,
                       "did you mean \"Bullet\""));
  EXPECT_TRUE(has_text(sandpit({"tree", "Bullet", "--ticks", "1"}).err, "needs its scene"));
}

}  // namespace
}  // namespace sandpit::test
