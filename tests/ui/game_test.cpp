#include "sandpit/core/io/file.hpp"
#include "tests/ui/driver.hpp"

namespace sandpit::test {
namespace {

TEST_F(EditorTest, PlaysDiesAndFindsTheScoreAfterARestart) {
  const std::string scene =
      home.write("short.json", R"({"format":"sandpit.scene","version":1,"scene":"space-monster",
      "params":{"width":30,"height":30,"dots":400,"bot_speed":12}})");
  start({scene});
  EXPECT_FALSE(shows("row:score 1"));
  key("p");
  EXPECT_FALSE(shows("combo:scene"));
  xdotool({"keydown", "d"});
  wait_until([this] { return metric("over") == 1; });
  xdotool({"keyup", "d"});
  const double score = metric("score");
  EXPECT_GT(score, 0);
  key("Escape");
  wait_until([this] { return shows("row:score 1"); });
  key("ctrl+s");
  quit();

  start({"space-monster"});
  wait_until([this] { return shows("row:score 1"); });
  click("row:score 1");
  wait_until([this] { return metric("over") == 1; });
  EXPECT_EQ(metric("score"), score);
  key("r");
  wait_until([this] { return metric("over") == 0 && state("playing").as_bool(); });
  EXPECT_FALSE(shows("row:score 2"));
}

TEST_F(EditorTest, TakesAGamepadAndADroppedFile) {
  const std::string scene =
      home.write("calm.json", R"({"format":"sandpit.scene","version":1,"scene":"space-monster",
      "params":{"dots":0,"bot_speed":1,"evolution":0}})");
  start({scene}, {"LD_PRELOAD=" SANDPIT_FAKE_DEVICES, "SANDPIT_FAKE_DEVICES=" + home / ""});
  const Vec2 from = point_from(state("centre"));
  io::write_file(home / "pad", "0 -1 0 0");
  wait_until([&] { return point_from(state("centre")).y < from.y - 5; });
  EXPECT_EQ(point_from(state("centre")).x, from.x);
  io::write_file(home / "pad", "0 0 1 0");
  wait_until([this] { return metric("mass") == 55; });
  io::write_file(home / "pad", "0 0 0 1");
  wait_until([this] { return metric("mass") == 60; });
  io::write_file(home / "drop", source_path("tests/fixtures/tree-v4.xml"));
  wait_until([this] { return state("scene") == Value("tree-lab"); });
}

}  // namespace
}  // namespace sandpit::test
