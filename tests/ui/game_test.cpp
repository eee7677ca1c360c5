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
  EXPECT_FALSE(shows("tab:scenes"));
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

}  // namespace
}  // namespace sandpit::test
