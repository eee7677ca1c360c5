#include "sandpit/core/io/file.hpp"
#include "tests/ui/playground_driver.hpp"

namespace sandpit::test {
namespace {

TEST_F(PlaygroundTest, DrawsAStateAndItsTransitionsAndSeesThemFire) {
  start({home.write("machine.json", io::read_file(source_path("examples/playground/state-machine.json")))});
  click("workspace:brain");
  step_seconds(1);
  EXPECT_EQ(text("current state"), "Watch");
  EXPECT_EQ(text("to Hunt"), "The transition to Hunt does not fire, since CanSee failed.");
  EXPECT_TRUE(has_text(text("to Rest"), "since it waits for 10 s in Watch"));

  move(bounds("machine").min + Vec2{20, 20});
  xdotool({"click", "--repeat", "2", "--delay", "30", "1"});
  enter("Shout");
  EXPECT_TRUE(shows("unreachable:Shout"));
  key("a");
  enter("Say");
  drag(bounds("state:Watch").centre(), bounds("state:Shout").centre());
  EXPECT_FALSE(shows("unreachable:Shout"));
  type_into("value:after", "2.5");
  step_seconds(1);
  EXPECT_EQ(text("current state"), "Watch");
  step_seconds(1);
  EXPECT_EQ(text("current state"), "Shout");
  EXPECT_EQ(text("fired"), "Watch>Shout");
  EXPECT_TRUE(says("guard is in Shout, since the time in Watch ran out"));

  click("state:Shout");
  key("F2");
  enter("Call");
  EXPECT_TRUE(shows("transition:Watch>Call"));
  EXPECT_EQ(text("current state"), "Call");
  key("shift+Left");
  EXPECT_EQ(text("current state"), "Watch");

  click("transition:Watch>Shout");
  choose("target state", "Rest");
  step_seconds(1);
  EXPECT_EQ(text("fired"), "Watch>Rest");
  key("ctrl+s");
  wait_until([this] { return !state("unsaved").as_bool(); });
  EXPECT_TRUE(sandpit({"run", home / "machine.json", "--ticks", "0", "--replay"}).json().at("hash") ==
              state("hash"));
}

TEST_F(PlaygroundTest, AnAgentThatWasJustPlacedShowsItsBrainAndItsToolStaysInView) {
  start({"playground"});
  choose("preset", "empty");
  click("button:agent");
  click(in_view({6, 5}));
  click("workspace:brain");
  EXPECT_TRUE(shows("button:agent"));
  key("Right");
  click("node:root/Idle");
  EXPECT_EQ(text("why not"), "It is running.");
}

}  // namespace
}  // namespace sandpit::test
