#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "tests/ui/driver.hpp"

namespace sandpit::test {
namespace {

TEST_F(EditorTest, BuildsATreeSavesItHitsABreakpointAndRunsBack) {
  start({"mingle"});
  click("button:new tree");
  for (const char* type : {"NewRound", "Wait"}) {
    click("button:add node");
    enter(type);
  }
  drag(bounds("node:root/Wait").centre(), bounds("node:root/NewRound").centre() - Vec2{0, 7});
  click("button:save tree");
  enter(home / "mine.json");
  Warnings warnings;
  bt::Source saved = io::parse_tree(io::read_file(home / "mine.json"), warnings);
  ASSERT_EQ(saved.root.children.size(), 2U);
  EXPECT_EQ(saved.root.children[0].type, "Wait");

  click("node:root/NewRound", 3);
  click("item:Break on entry");
  key("space");
  wait_until([this] { return state("tick").as_integer() > 0 && !state("playing").as_bool(); });
  EXPECT_EQ(state("tick").as_integer(), 61);
  const Value hash = state("hash");
  key("Right");
  key("Right");
  click("button:run back");
  EXPECT_EQ(state("tick").as_integer(), 61);
  EXPECT_TRUE(state("hash") == hash);

  saved.root.children[0].name = "Renamed";
  io::write_file(home / "mine.json", io::tree_text(saved));
  wait_until([this] { return shows("node:root/Renamed"); });
  key("ctrl+z");
  EXPECT_TRUE(shows("node:root/Wait"));
}

}  // namespace
}  // namespace sandpit::test
