#include "sandpit/core/io/file.hpp"
#include "tests/ui/playground_driver.hpp"

namespace sandpit::test {
namespace {

TEST_F(PlaygroundTest, CompletesANameIndentsAndReplaces) {
  start({home.write("rules.lua", "")});
  click("workspace:script");
  click("input:code");
  xdotool({"type", "sandpit.on_ti"});
  ASSERT_TRUE(shows("suggestion:on_tick"));
  EXPECT_TRUE(has_text(text("suggestion"), "sandpit.on_tick("));
  key("Tab");
  enter("(function(world)");
  enter("world.memory.n = 1");
  xdotool({"type", "end)"});
  EXPECT_EQ(state("script").as_text(), "sandpit.on_tick(function(world)\n  world.memory.n = 1\nend)");

  key("ctrl+g");
  enter("2");
  EXPECT_TRUE(text("cursor").starts_with("Line 2,"));
  key("ctrl+f");
  xdotool({"type", "world"});
  click("input:replacement");
  xdotool({"type", "w"});
  click("button:Replace all");
  EXPECT_EQ(state("script").as_text(), "sandpit.on_tick(function(w)\n  w.memory.n = 1\nend)");
}

TEST_F(PlaygroundTest, EachCallOfAnErrorLeadsToItsLine) {
  start({home.write("rules.lua",
                    "local function inner() oops() end\n\nsandpit.on_tick(function()\n  inner()\nend)\n")});
  key("Right");
  wait_until([this] { return shows("link:call 1"); });
  EXPECT_TRUE(has_text(text("fault"), "oops"));
  click("link:call 1");
  EXPECT_TRUE(text("cursor").starts_with("Line 4,"));
  click("link:call 0");
  EXPECT_TRUE(text("cursor").starts_with("Line 1,"));

  enter("local function oops() return 1 end");
  key("ctrl+Return");
  wait_until([this] { return !shows("link:call 0"); });
  EXPECT_EQ(state("message").as_text(), "");
}

TEST_F(PlaygroundTest, AScriptsErrorPausesAtItsLineAndItsFileIsFollowed) {
  start({"playground"});
  choose("preset", "empty");
  wait_until([this] { return metric("agents") == 0; });
  click("workspace:script");
  click("button:new script");
  enter("mine");
  click("input:code");
  key("ctrl+a");
  enter("sandpit.metric{name = 'seen', value = function(world) return world.memory.seen end}");
  enter("sandpit.on_tick(function(world) world.memory.seen = world.tick");
  enter("if world.tick == 20 then oops() end end)");
  key("Escape");
  key("space");
  wait_until([this] { return state("tick").as_integer() > 0 && !state("playing").as_bool(); });
  EXPECT_EQ(state("tick").as_integer(), 20);
  wait_until([this] { return shows("marked line 3"); });

  click("button:save script");
  enter(home / "mine.lua");
  std::string text = io::read_file(home / "mine.lua");
  io::write_file(home / "mine.lua", text.replace(text.find("oops()"), 6, "print('mended')"));
  wait_until([this] { return !shows("marked line 3") && state("tick").as_integer() == 19; });
  key("Right");
  key("Right");
  EXPECT_EQ(metric("seen"), 21);
  EXPECT_TRUE(has_text(editor().err(), "tick 20: mended"));
}

}  // namespace
}  // namespace sandpit::test
