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

TEST_F(EditorTest, DeclaresANodeBuildsATreeWithItAndExportsIt) {
  start({"tree-lab"});
  click("button:new tree");
  click("button:add node");
  enter("CanSeePlay");  // There is no such type, so the palette stays, and keeps the keyboard.
  enter("er");
  click("button:Create it as a new type…");
  choose("type kind", "condition");
  click("button:Add a port");
  enter("range");
  click("value:range");
  enter("12");
  choose("condition", "_onSuccess");
  click("button:add node");
  enter("CanSee");
  ASSERT_TRUE(shows("node:root/CanSeePlayer[2]"));
  click("node:root/CanSeePlayer[2]", 3);
  click("item:Extract a subtree…");
  enter("Watch");
  click("node:root/SubTree", 3);
  click("item:Rename the subtree…");
  enter("LookOut");
  click("button:save tree");
  enter(home / "mine.xml");
  const std::string text = io::read_file(home / "mine.xml");
  for (const char* part : {R"(<CanSeePlayer range="12" _onSuccess="done := true" />)",
                           R"(<SubTree ID="LookOut")", R"(<BehaviorTree ID="LookOut">)",
                           R"(<Condition ID="CanSeePlayer">)", R"(<input_port name="range" />)"})
    EXPECT_TRUE(has_text(text, part));
}

}  // namespace
}  // namespace sandpit::test
