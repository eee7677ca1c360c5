#include "tests/ui/driver.hpp"

namespace sandpit::test {
namespace {

using LinkTest = EditorTest;

TEST_F(LinkTest, OneIsDrawnAcrossAWallRemovedAndBroughtBackByUndo) {
  const std::string map = home.write(
      "rooms.json",
      R"({"format": "sandpit.map", "version": 1, "rows": [".....#.....", ".....#.....", ".....#....."]})");
  const std::string ends = R"({"type": "request", "from": [0, 1], "to": [10, 1]})";
  sandpit({"run", "astar", "--map", map, "--event", ends, "--ticks", "0", "--save", home / "scene.json"});
  start({home / "scene.json"});
  EXPECT_EQ(metric("found"), 0);
  click("button:link");
  drag(in_view({3, 1}), in_view({8, 1}));
  EXPECT_EQ(metric("cost"), 7);
  click(in_view({8, 1}), 3);
  EXPECT_EQ(metric("found"), 0);
  key("ctrl+z");
  EXPECT_EQ(metric("cost"), 7);
}

}  // namespace
}  // namespace sandpit::test
