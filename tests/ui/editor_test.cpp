#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "sandpit/core/io/file.hpp"
#include "tests/ui/driver.hpp"

namespace sandpit::test {
namespace {

TEST_F(EditorTest, PaintsStepsUndoesDocksSavesAndReopens) {
  start();
  ASSERT_EQ(state("scene").as_text(), "astar");
  ASSERT_EQ(metric("found"), 1);
  const double first_cost = metric("cost");

  click("button:brush");
  drag(in_view({29, 17}), in_view({29, 23}));  // Shuts the gate in one jump of the mouse.
  const double walled_cost = metric("cost");
  EXPECT_GT(walled_cost, first_cost);
  const Value walled = state("hash");

  key("Escape");
  drag(in_view({44, 4}), in_view({5, 20}));
  EXPECT_LT(metric("cost"), 10);
  const Value moved = state("hash");

  click("button:step forward");
  EXPECT_EQ(state("tick").as_integer(), 1);
  EXPECT_FALSE(state("hash") == moved);
  click("button:step back");
  EXPECT_TRUE(state("hash") == moved);
  key("ctrl+z");
  EXPECT_TRUE(state("hash") == walled);
  key("shift+Right");

  const Bounds viewport = bounds("pane:viewport");
  drag(bounds("tab:metrics").centre(), {viewport.max.x - 10, viewport.centre().y});
  EXPECT_TRUE(viewport.grown(1).contains(bounds("pane:metrics").centre()));
  const Value layout = state("layout");
  const Value hash = state("hash");

  key("ctrl+s");
  enter(home / "mine.json");
  EXPECT_FALSE(state("unsaved").as_bool());
  quit();

  start();
  EXPECT_EQ(state("path").as_text(), home / "mine.json");
  EXPECT_EQ(state("tick").as_integer(), 60);
  EXPECT_TRUE(state("hash") == hash);
  EXPECT_TRUE(state("layout") == layout);
  EXPECT_EQ(metric("cost"), walled_cost);
}

TEST_F(EditorTest, PanelsFloatCloseReopenAndReset) {
  start();
  const Value standard = state("layout");
  drag(bounds("tab:parameters").centre(), bounds("pane:parameters").centre());
  ASSERT_EQ(state("layout").at("floating").as_array().size(), 1U);
  drag(bounds("tab:parameters").centre(), bounds("pane:viewport").centre());
  EXPECT_TRUE(state("layout").at("floating").as_array().empty());
  EXPECT_FALSE(shows("pane:viewport"));
  click("close:parameters");
  EXPECT_FALSE(shows("tab:parameters"));
  click("menu:View");
  click("item:Parameters");
  EXPECT_TRUE(shows("pane:parameters"));
  drag(bounds("splitter:0").centre(), {400, 300});
  EXPECT_NEAR(bounds("pane:layers").max.x, 400, 5);
  click("menu:View");
  click("item:Reset layout");
  EXPECT_TRUE(state("layout") == standard);
}

TEST_F(EditorTest, AsksBeforeDroppingWorkAndRecoversAfterACrash) {
  start();
  click("value:diagonals");
  click("button:brush");
  click(in_view({2, 2}));
  const Value hash = state("hash");
  key("ctrl+q");
  EXPECT_EQ(state("dialog").as_text(), "Save your changes?");
  click("button:Cancel");
  ASSERT_TRUE(eventually([&] {
    std::error_code none_yet;
    return std::ranges::any_of(
        std::filesystem::recursive_directory_iterator(home / "state", none_yet), [](const auto& file) {
          return file.path().extension() == ".json" && has_text(io::read_file(file.path()), "stroke");
        });
  }));
  editor().kill(SIGKILL);

  start();
  click("button:Recover");
  EXPECT_TRUE(state("hash") == hash);
  EXPECT_TRUE(state("unsaved").as_bool());
}

TEST_F(EditorTest, ABadFileOrBrokenSettingsLoseNothing) {
  home.write("config/sandpit/settings.json", "{{{");
  start({"swamp"});
  const Value hash = state("hash");
  key("ctrl+o");
  enter(home.write("bad %s ##.json", "{\"format\": \"sandpit.map\"}"));
  EXPECT_TRUE(has_text(editor().err(), "bad %s ##.json: the key \"version\" is missing"));
  EXPECT_TRUE(state("hash") == hash);
}

TEST_F(EditorTest, PausedAndUntouchedItDrawsNothing) {
  start();
  key("space");
  wait_until([this] { return state("tick").as_integer() > 5; });
  key("space");
  const std::int64_t frames = state("frames").as_integer();
  sleep(1);
  wait_until([] { return true; });
  EXPECT_LE(state("frames").as_integer() - frames, 5);
}

}  // namespace
}  // namespace sandpit::test
