#include "sandpit/core/io/file.hpp"
#include "tests/ui/driver.hpp"

namespace sandpit::test {
namespace {

TEST_F(EditorTest, AsksWhichLayerHoldsTheWalls) {
  const auto layer = [](const char* name, const char* tiles) {
    return cat(R"(<layer width="3" height="1" name=")", name, R"("><data encoding="csv">)", tiles,
               "</data></layer>");
  };
  start({home.write("two.tmx", cat(R"(<map width="3" height="1">)", layer("Sky %s", "0,0,0"),
                                   layer("Sea", "0,1,0"), "</map>"))});
  wait_until([this] { return shows("row:Sky %s"); });
  click("row:Sea");
  wait_until([this] { return metric("cost") == 0; });
}

TEST_F(EditorTest, OpensAForeignTreeInTheLab) {
  start({source_path("tests/fixtures/tree-v4.xml")});
  EXPECT_EQ(state("scene"), Value("tree-lab"));
  key("shift+Right");
  EXPECT_EQ(metric("successes"), 15);
}

}  // namespace
}  // namespace sandpit::test
