#include <csignal>
#include <filesystem>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/png.hpp"
#include "tests/ui/driver.hpp"

namespace sandpit::test {
namespace {

class KeptWorkTest : public EditorTest {
 protected:
  void run_sweep() {
    start({home.write("experiment.json", R"({"format":"sandpit.experiment","version":1,
      "vary":{"speed":[2,5]},"seeds":2,"ticks":5,"scene":{"scene":"swarm","params":{"agents":20}}})")});
    click("button:Run");
    wait_until([this] { return shows("button:Setup") && shows("dot:highest"); });
  }
};

TEST_F(KeptWorkTest, EachSceneKeepsItsSweepAndRecoveryShowsAPicture) {
  run_sweep();
  choose("scene", "Fleet");
  EXPECT_FALSE(shows("button:Setup"));
  choose("scene", "Swarm");
  click("button:Setup");
  EXPECT_TRUE(shows("button:drop speed"));

  editor().kill(SIGTERM);
  editor().wait();
  start();
  EXPECT_TRUE(shows("scene preview"));
  click("button:Recover");
  click("workspace:lab");
  click("button:Table");
  EXPECT_TRUE(shows("row:run 4"));
  click("button:Setup");
  EXPECT_TRUE(shows("button:drop speed"));
}

TEST_F(KeptWorkTest, TextThatIsBeingTypedSurvivesAKill) {
  home.write("config/sandpit/settings.json",
             R"({"format": "sandpit.settings", "version": 1, "preferences": {"autosave_seconds": 1}})");
  const std::string script = home.write("rules.lua", "");
  start({script});
  click("workspace:script");
  click("input:code");
  xdotool({"type", "x = 12345"});
  const auto is_autosaved = [this] {
    std::error_code none_yet;
    for (const auto& folder :
         std::filesystem::directory_iterator(home / "state/sandpit/recovery", none_yet)) {
      const std::string autosave = folder.path() / "playground.json";
      if (io::file_exists(autosave) && has_text(io::read_file(autosave + ".files"), "x = 12345")) return true;
    }
    return false;
  };
  ASSERT_TRUE(eventually(is_autosaved));
  editor().kill(SIGKILL);
  editor().wait();
  start();
  click("button:Recover");
  key("ctrl+s");
  EXPECT_EQ(io::read_file(script), "x = 12345");
}

TEST_F(KeptWorkTest, PicturesFollowTheExtensionThatWasTyped) {
  run_sweep();
  click("button:Export PNG");
  enter(home / "chart.svg");
  wait_until([this] { return io::file_exists(home / "chart.svg"); });
  EXPECT_TRUE(has_text(io::read_file(home / "chart.svg"), "<svg"));
  click("button:Export CSV");
  enter(home / "rows.xlsx");
  EXPECT_EQ(state("dialog").as_text(), "Nothing was saved");
  key("Escape");

  click("workspace:level");
  key("ctrl+p");
  enter("animated");
  click("button:Next");
  enter(home / "still.png");
  wait_until([this] { return io::file_exists(home / "still.png"); });
  EXPECT_TRUE(io::looks_like_png(io::read_file(home / "still.png")));
}

}  // namespace
}  // namespace sandpit::test
