#include "sandpit/core/io/file.hpp"
#include "tests/ui/playground_driver.hpp"

namespace sandpit::test {
namespace {

TEST_F(PlaygroundTest, DragsCopiesDeletesAndSteers) {
  start({"playground"});
  drag(in_view(place_of("thief")), in_view({5, 13}));
  EXPECT_LT(distance(place_of("thief"), {5, 13}), 0.3);
  key("ctrl+d");
  EXPECT_LT(distance(place_of("thief 1"), {6, 14}), 0.3);
  key("Delete");
  EXPECT_EQ(metric("agents"), 5);
  click("button:group");
  drag(in_view({1, 1}), in_view({3, 8}));
  key("Escape");
  click(in_view(place_of("group 1 2")));
  click("button:select group");
  type_into("value:name", "crew");
  EXPECT_EQ(state("things").find("group 1 1"), nullptr);
  EXPECT_NE(state("things").find("crew 3"), nullptr);
  click("button:delete");
  EXPECT_EQ(metric("agents"), 5);
  xdotool({"keydown", "shift"});
  drag(in_view({24, 0}), in_view({31, 10}));
  xdotool({"keyup", "shift"});
  key("Delete");
  EXPECT_EQ(metric("agents"), 3);
  key("ctrl+z");
  EXPECT_EQ(metric("agents"), 5);

  // A shortcut's letter does not steer, even if Ctrl comes up first.
  for (const Names& words : {Names{"keydown", "ctrl", "keydown", "a"}, {"keyup", "ctrl"}, {"keyup", "a"}})
    xdotool(words);
  EXPECT_FALSE(says("You are thief"));

  key("space");
  Process({"xdotool", "keydown", "w"}, {display()}).wait();
  wait_until([this] { return says("You are thief") && place_of("thief").y < 11; });
  Process({"xdotool", "keyup", "w"}, {display()}).wait();
}

TEST_F(PlaygroundTest, RenamingAndDeletingListWhatRefersToTheThing) {
  const auto saved_text = [this] {
    key("ctrl+s");
    if (!state("dialog").as_text().empty()) enter(home / "heist.json");
    wait_until([this] { return !state("unsaved").as_bool(); });
    return io::read_file(home / "heist.json");
  };
  const auto wait_for_dialog = [this](const std::string& title) {
    wait_until([&] { return state("dialog") == Value(title) && shows("button:Cancel"); });
  };
  start({"playground"});
  step_seconds(1);
  click(in_view(place_of("gem")));
  type_into("value:name", "ruby");
  wait_for_dialog(R"(Rename "gem" to "ruby"?)");
  EXPECT_TRUE(shows("reference:Script stealth, line 30"));
  key("Escape");
  EXPECT_NE(state("things").find("gem"), nullptr);
  EXPECT_FALSE(state("unsaved").as_bool());

  type_into("value:name", "ruby");
  wait_for_dialog(R"(Rename "gem" to "ruby"?)");
  click("button:Rename and change");
  wait_until([this] { return state("things").find("ruby") != nullptr; });
  EXPECT_EQ(state("tick").as_integer(), 60);
  EXPECT_TRUE(has_text(saved_text(), R"(world.item(\"ruby\"))"));

  click("button:delete");  // It is still selected.
  wait_for_dialog(R"(Delete "ruby"?)");
  EXPECT_TRUE(shows("reference:Tree Thief, root/Take the gem/PickUp"));
  click("reference:Script stealth, line 30");
  choose("replacement", "key");
  click("button:Delete and change");
  wait_until([this] { return state("things").find("ruby") == nullptr; });
  EXPECT_FALSE(has_text(saved_text(), R"(world.item(\"key\"), world.item)"));

  key("ctrl+z");
  EXPECT_NE(state("things").find("ruby"), nullptr);
  key("ctrl+z");
  EXPECT_NE(state("things").find("gem"), nullptr);
  EXPECT_FALSE(has_text(saved_text(), "ruby"));
}

}  // namespace
}  // namespace sandpit::test
