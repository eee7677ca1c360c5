#include "tests/ui/playground_driver.hpp"

/// The work gets the room, and everything can be reached in a laptop's window.
namespace sandpit::test {
namespace {

constexpr Bounds screen{{0, 0}, {1366, 768}};

double area_of(Bounds box) { return box.size().x * box.size().y; }
bool encloses(Bounds outer, Bounds inner) {
  return outer.grown(1).contains(inner.min) && outer.grown(1).contains(inner.max);
}

class LayoutTest : public PlaygroundTest {
 protected:
  /// Those that begin so.
  Names places(std::string_view kind) const {
    Names found;
    for (const auto& [name, edges] : state("places").as_object()) {
      if (name.starts_with(kind)) found.push_back(name);
    }
    return found;
  }

  /// Scrolls to its last item, and closes it again.
  void look_through(const std::string& menu) {
    click(menu);
    ASSERT_TRUE(shows("open menu")) << menu;
    EXPECT_TRUE(encloses(screen, bounds("open menu"))) << menu;
    EXPECT_GE(bounds("open menu").min.y, bounds(menu == "menu:File" ? "menu:Edit" : "menu:File").centre().y)
        << menu;
    move(bounds("open menu").centre());
    xdotool({"click", "--repeat", "12", "--delay", "0", "5"});
    EXPECT_TRUE(encloses(bounds("open menu"), bounds(places("item:").back()))) << menu;
    key("Escape");
  }
};

TEST_F(LayoutTest, EverySceneWithAMapGivesItTwoFifthsOfTheWindow) {
  int scenes = 0;
  for (const sim::SceneType* scene : catalog().scenes) {
    if (scene->info.subject == sim::Subject::tree) continue;
    start({scene->info.name});
    EXPECT_GE(area_of(bounds("pane:viewport")), 0.4 * area_of(screen)) << scene->info.name;
    ++scenes;
  }
  EXPECT_GE(scenes, 8);
}

TEST_F(LayoutTest, TheStealthGuardsRunningBranchStaysInViewBesideTheMap) {
  start({"playground"});
  for (int look = 0; look < 8; ++look) {
    step_seconds(2);
    const Names running = places("running:root/");
    ASSERT_FALSE(running.empty());
    for (const std::string& row : running) EXPECT_TRUE(encloses(bounds("pane:outline"), bounds(row))) << row;
    EXPECT_GE(area_of(bounds("pane:viewport")), 0.4 * area_of(screen));
    EXPECT_LE(bounds("notice:why").max.y, bounds("pane:viewport").min.y);
  }
}

TEST_F(LayoutTest, EachMenuOpensAtEachScaleAndTheControlsAreOnTheScreen) {
  for (const char* scale : {"1", "1.5", "1.75", "2"}) {
    SCOPED_TRACE(scale);
    start({"playground", "--scale", scale});
    const Value layout = state("layout");
    const Names menus = places("menu:");
    EXPECT_GE(menus.size(), 4U);
    for (const std::string& menu : menus) look_through(menu);
    EXPECT_TRUE(state("layout") == layout) << "opening a menu chose something in it";
    EXPECT_TRUE(encloses(bounds("pane:timeline"), bounds("timeline:scrubber")));
    for (const char* control :
         {"combo:scene", "combo:preset", "button:play", "workspace:lab", "pane:timeline"})
      EXPECT_TRUE(encloses(screen, bounds(control))) << control;
  }
}

TEST_F(LayoutTest, ATabStripScrollsToItsLastTab) {
  start({"playground", "--scale", "2"});
  for (int clicks = 0; clicks < 4 && !shows("tab:map"); ++clicks) click("button:later tabs of things");
  click("tab:map");
  EXPECT_TRUE(shows("pane:map"));
}

TEST_F(LayoutTest, ResettingOrAskingForAPanelEndsAMaximisedView) {
  start({"playground"});
  for (const char* item : {"item:Reset layout", "item:Bookmarks"}) {
    move(bounds("tab:viewport").centre());
    xdotool({"click", "--repeat", "2", "--delay", "30", "1"});
    ASSERT_FALSE(shows("pane:outline"));
    click("menu:View");
    click(item);
    EXPECT_TRUE(shows("pane:outline")) << item;
  }
}

TEST_F(LayoutTest, TheLabGivesItsChartsTheRoom) {
  start({"hide-and-seek"});
  click("workspace:lab");
  EXPECT_GE(area_of(bounds("pane:experiments")), 0.45 * area_of(screen));
  EXPECT_TRUE(shows("pane:viewport"));
}

}  // namespace
}  // namespace sandpit::test
