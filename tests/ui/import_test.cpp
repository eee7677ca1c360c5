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

TEST_F(EditorTest, OpensATiledLevelWithARouteAndAGuardPatrolsIt) {
  home.write("tiles.png", io::png_bytes({{1, 1}, 3, {40, 120, 40}}));
  start({home.write("level.tmx", cat(R"(<map width="12" height="8" tilewidth="16" tileheight="16">
    <tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0"><image source="tiles.png"/></tile></tileset>
    <layer name="Grass" width="12" height="8"><data encoding="csv">)",
                                     join(Names(96, "1"), ","), R"(</data></layer>
    <objectgroup name="Collisions"><object x="80" y="0" width="32" height="96"/></objectgroup>
    <objectgroup name="AI"><object name="beat" x="24" y="24"><polyline points="0,0 144,0"/></object></objectgroup></map>)"))});
  wait_until([this] { return state("scene") == Value("playground") && shows("tab:layers"); });
  click("tab:layers");
  EXPECT_TRUE(shows("layer:level art"));
  click("button:agent");
  click(in_view({1, 1}));
  key("Escape");
  click("node:root/Idle");
  key("t");
  enter("Patrol");
  double lowest = 0;
  double farthest = 0;
  for (int second = 0; second < 16; ++second) {
    key("shift+Right");
    const Vec2 guard = point_from(state("things").at("agent 1"));
    lowest = std::max(lowest, guard.y);
    farthest = std::max(farthest, guard.x);
  }
  EXPECT_GT(lowest, 5.5) << "it goes round the wall";
  EXPECT_GT(farthest, 9.5);
}

TEST_F(EditorTest, OpensAForeignTreeInTheLab) {
  start({source_path("tests/fixtures/tree-v4.xml")});
  EXPECT_EQ(state("scene"), Value("tree-lab"));
  click("tab:blackboard");
  click("value:open");
  enter("true");
  key("shift+Right");
  EXPECT_EQ(metric("successes"), 15);
}

}  // namespace
}  // namespace sandpit::test
