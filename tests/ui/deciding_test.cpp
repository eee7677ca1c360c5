#include "tests/ui/playground_driver.hpp"

namespace sandpit::test {
namespace {

class DecidingTest : public PlaygroundTest {
 protected:
  void start_preset(const char* preset, int ticks) {
    sandpit({"run", "playground", "--preset", preset, "--ticks", cat(ticks), "--save", home / "scene.json"});
    start({home / "scene.json"});
  }
};

TEST_F(DecidingTest, ACurveIsDraggedAndTheScoresFollowWhilePaused) {
  start_preset("village", 1200);
  EXPECT_TRUE(has_text(text("weighed"), "It has chosen Work"));
  EXPECT_TRUE(has_text(text("weighed Eat"), "| Hunger"));
  click("button:Plot the scores");
  EXPECT_TRUE(shows("plot:scores"));
  click("link:weighed Eat");
  click("link:weighed Hunger");
  const std::string reading = text("curve");
  const Bounds plot = bounds("curve:plot");
  const Vec2 corner = plot.min + Vec2{15, plot.size().y - 25};
  drag(corner, corner - Vec2{0, 60});
  EXPECT_NE(text("curve"), reading);
  step_seconds(1);
  EXPECT_TRUE(says("is in Eat, since it scored"));
  key("ctrl+z");  // Which goes back to the tick of the edit.
  EXPECT_EQ(text("curve"), reading);
  drag(bounds("grip:exponent").centre(), plot.centre());
  EXPECT_NE(text("curve"), reading);
}

TEST_F(DecidingTest, APlanIsShownItsSearchIsSteppedAndAFactIsEdited) {
  start_preset("heist", 30);
  EXPECT_TRUE(has_text(text("weighed"), "Get away with the gems is pursued"));
  EXPECT_EQ(text("weighed In by the front door"), "In by the front door | 2 | running");
  click("button:earlier in search");
  EXPECT_TRUE(has_text(text("weighed"), "The search for Get away with the gems has expanded"));
  click("button:later in search");
  click("link:decider Planner");
  click("node:root/Planner/Lie low");
  EXPECT_EQ(text("why not"), "Lie low is met.");
  click("node:root/Planner/Get away with the gems");
  type_into("value:new wants", "famous");
  step_seconds(1);
  EXPECT_TRUE(has_text(text("why not"), R"(has no plan, since no operator gives "famous")"));
}

}  // namespace
}  // namespace sandpit::test
