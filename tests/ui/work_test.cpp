#include <csignal>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/png.hpp"
#include "tests/ui/driver.hpp"

/// The user's work survives time travel, saving and the end of the program.
namespace sandpit::test {
namespace {

TEST_F(EditorTest, FixesATreeRewindsAndWatchesTheFix) {
  start({"tree-lab"});
  for (int i = 0; i < 3; ++i) key("Right");
  click("button:new tree");
  click("button:add node");
  enter("AlwaysFailure");
  const std::string fixed = "node:root/AlwaysFailure";
  ASSERT_TRUE(shows(fixed));

  key("Home");
  EXPECT_FALSE(shows(fixed)) << "the past is shown as it was";
  key("Right");
  EXPECT_TRUE(shows(fixed));
  EXPECT_EQ(metric("failures"), 1);

  click("button:As recorded");
  wait_until([this] { return state("tick").as_integer() > 5; });
  key("space");
  EXPECT_EQ(metric("failures"), state("tick").as_integer() - 3);

  key("Home");
  key("r");
  EXPECT_EQ(state("tick").as_integer(), 0);
  EXPECT_TRUE(shows(fixed)) << "a restart uses the newest tree";
}

TEST_F(EditorTest, AnEditInThePastKeepsLaterWalls) {
  start();
  const double open_cost = metric("cost");
  key("shift+Right");
  click("button:brush");
  drag(in_view({29, 17}), in_view({29, 23}));
  const double walled_cost = metric("cost");
  ASSERT_GT(walled_cost, open_cost);

  key("Home");
  click(in_view({0, 0}));
  EXPECT_EQ(metric("cost"), open_cost);
  key("End");
  EXPECT_EQ(state("tick").as_integer(), 60);
  EXPECT_EQ(metric("cost"), walled_cost);
}

TEST_F(EditorTest, SavesTheTreeThatWasOpenedAndReopensIt) {
  const std::string path = home.write(
      "guard.xml",
      R"(<root BTCPP_format="4"><BehaviorTree ID="G"><Sequence><Look/></Sequence></BehaviorTree></root>)");
  start();
  click("value:diagonals");
  key("ctrl+o");
  enter(path);
  click("node:root/Look");
  click("value:name");
  enter("peer");
  key("ctrl+s");
  EXPECT_TRUE(has_text(io::read_file(path), R"(name="peer")"));
  EXPECT_FALSE(state("unsaved").as_bool());
  EXPECT_NE(state("message").as_text(), "");
  choose("scene", "Swarm");
  EXPECT_EQ(state("message").as_text(), "") << "that was about another document";
  choose("scene", "Tree lab");

  key("ctrl+q");
  ASSERT_TRUE(shows("button:Save all"));
  move(bounds("button:Discard all").centre());
  Process({"xdotool", "click", "1"}, {display()}).wait();
  EXPECT_EQ(editor().wait(), 0);
  start();
  EXPECT_EQ(state("path").as_text(), path);
  EXPECT_EQ(state("dialog").as_text(), "");
}

TEST_F(EditorTest, ASignalAutosavesFirst) {
  home.write("config/sandpit/settings.json",
             R"({"format": "sandpit.settings", "version": 1, "preferences": {"autosave_seconds": 600}})");
  for (const int signal : {SIGINT, SIGTERM}) {
    start();
    click("button:brush");
    click(in_view({static_cast<double>(signal), 0}));
    const Value hash = state("hash");
    editor().kill(signal);
    EXPECT_EQ(editor().wait(), 128 + signal);
    start();
    click("button:Recover");
    EXPECT_TRUE(state("hash") == hash);
    key("ctrl+s");
    enter(home / cat(signal, ".json"));
    key("ctrl+n");
    quit();
  }
}

TEST_F(EditorTest, AMapLargerThanATextureIsDrawnWhole) {
  const std::string row = cat(std::string(1020, '.'), "#.3.#.9.#.5.#...\n");
  const std::string map = home.write("wide.txt", cat(row, row));
  const auto render = [&](const char* name, const Names& environment, const char* size) {
    Process process(sandpit_command({"render", "terrain", "--preset", "openness", "--map", map, "--view",
                                     "1016,-1,1036,2", "--size", size, "-o", home / name}),
                    environment);
    return process.wait() == 0 ? io::read_file(home / name) : process.err();
  };
  const Names small_driver{display(), "LD_PRELOAD=" SANDPIT_FAKE_DEVICES, "SANDPIT_FAKE_TEXTURE_SIZE=1024"};
  const std::string usual = render("usual.png", {display()}, "400x60");
  ASSERT_TRUE(io::looks_like_png(usual)) << usual;
  EXPECT_TRUE(render("paged.png", small_driver, "400x60") == usual);
  EXPECT_TRUE(has_text(render("huge.png", small_driver, "2000x60"), "limit of 1024"));
}

}  // namespace
}  // namespace sandpit::test
