#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "tests/ui/playground_driver.hpp"

/// The steps of docs/tutorial.md, under its headings.
namespace sandpit::test {
namespace {

class Tutorial : public PlaygroundTest {
 protected:
  static constexpr Vec2 guards_start{6, 5};
  static constexpr Vec2 intruders_start{24, 7};

  double gap() const { return distance(place_of("agent 1"), place_of("intruder")); }
  void press_and_name(const char* letter, const char* type) {
    key(letter);
    enter(type);
  }

  void set_the_stage() {
    choose("scene", "New playground");
    wait_until([this] { return state("scene") == Value("playground") && shows("button:route"); });
    click("button:line");
    drag(in_view({9, 9}), in_view({22, 9}));
    click("button:route");
    for (const Vec2 point : {guards_start, Vec2{26, 5}}) click(in_view(point));
    key("Escape");
    click("button:agent");
    click(in_view(guards_start));
    click(in_view(intruders_start));
    key("Escape");
    click(in_view(intruders_start));
    type_into("value:name", "intruder");
    choose("field tree", "(none)");
    type_into("value:team", "2");
  }

  void give_it_a_mind() {
    click(in_view(guards_start));
    click("node:root/Idle");
    press_and_name("t", "Patrol");
    click("button:pick route");
    click(in_view({12, 5}));
    key("Delete");  // After a pick the keys are the outline's again, so this takes the node and not the
                    // agent.
    EXPECT_EQ(metric("agents"), 2);
    EXPECT_FALSE(shows("node:root/Patrol"));
    key("ctrl+z");

    click("node:root");
    for (const char* type : {"Sequence", "CanSee", "Chase"}) press_and_name("a", type);
    click("node:root/Sequence");
    press_and_name("F2", "Hunt");
    key("ctrl+Up");
    EXPECT_LT(bounds("node:root/Hunt/Chase").min.y, bounds("node:root/Patrol").min.y);
  }

  void watch_it_and_ask_why() {
    step_seconds(2);
    click("node:root/Hunt/Chase");
    EXPECT_EQ(text("why not"), "Hunt does not get to it, since CanSee failed.");
    EXPECT_EQ(text("last run"), "It has not run yet.");
    step_seconds(10);
    EXPECT_TRUE(says("agent 1 is in Hunt, since CanSee succeeded"));
    EXPECT_LT(gap(), 1.5);
    EXPECT_TRUE(shows("span:agent 1:Patrol") && shows("span:agent 1:Hunt"));
    const double hunt_width = bounds("span:agent 1:Hunt").size().x;
    move(bounds("span:agent 1:Hunt").centre());
    xdotool({"click", "4"});
    EXPECT_GT(bounds("span:agent 1:Hunt").size().x, hunt_width + 10) << "the wheel zooms";
    click("node:root/Patrol");
    EXPECT_TRUE(has_text(text("last run"), "It last ran"));
  }

  void get_away() {
    click("notice:why");
    EXPECT_TRUE(says("since CanSee succeeded just now"));
    click("button:control");
    click(in_view(intruders_start));
    click(in_view({9, 19}));
    key("Escape");
    click(in_view(place_of("agent 1")));
    for (int second = 0; second < 6; ++second) {
      step_seconds(1);
      EXPECT_GT(gap(), 3);
    }
    EXPECT_TRUE(says("agent 1 is in Patrol, since Chase failed"));
  }

  void go_back_and_change_one_thing() {
    key("r");
    step_seconds(8);
    click("notice:why");
    click("tab:what-if");
    click("button:Fork here");
    click("node:root/Hunt/Chase");
    press_and_name("t", "Flee");
    EXPECT_EQ(text("why not"), "An edit has interrupted Hunt, which goes on in the next tick.");
    type_into("value:distance", "20");
    step_seconds(3);
    EXPECT_GT(gap(), 8);
    EXPECT_NE(state("texts").find("difference:agent 1's position"), nullptr) << io::json_line(state("texts"));
    EXPECT_EQ(text("difference:Chase's type in the tree Agent"), R"("Chase" → "Flee")");
    click("button:End fork");
    click("button:Don't save");
  }
};

TEST_F(Tutorial, BuildsAGuardThroughTheOutlineAsksWhyEscapesAndForks) {
  start();
  set_the_stage();
  give_it_a_mind();
  watch_it_and_ask_why();
  get_away();
  go_back_and_change_one_thing();

  key("ctrl+s");
  enter(home / "guard.json");
  wait_until([this] { return !state("unsaved").as_bool(); });
  EXPECT_TRUE(has_text(io::read_file(home / "guard.json"), R"("route": "route 1")"));
  EXPECT_TRUE(sandpit({"run", home / "guard.json", "--ticks", "0", "--replay"}).json().at("hash") ==
              state("hash"));
}

}  // namespace
}  // namespace sandpit::test
