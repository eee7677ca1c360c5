#include "sandpit/core/io/file.hpp"
#include "tests/ui/driver.hpp"

namespace sandpit::test {
namespace {

TEST_F(EditorTest, ExportsALayerAndSteersByKeys) {
  start({"terrain"});
  const Value untouched = state("hash");
  xdotool({"keydown", "d"});
  xdotool({"keyup", "d"});
  EXPECT_FALSE(state("hash") == untouched);
  choose("preset", "openness");
  click("button:Don't save");
  click("tab:layers");
  for (const char* file : {"layer.csv", "layer.png"}) {
    click("button:export openness");
    enter(home / file);
  }
  EXPECT_EQ(io::read_file(home / "layer.csv"), sandpit({"analyze", "village", "--layer", "openness"}).out);
  EXPECT_TRUE(io::read_file(home / "layer.png").starts_with("\x89PNG"));
}

}  // namespace
}  // namespace sandpit::test
