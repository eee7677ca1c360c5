#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "tests/ui/driver.hpp"

namespace sandpit::test {
namespace {

class PlaygroundTest : public EditorTest {
 protected:
  Vec2 place_of(const std::string& thing) const { return point_from(state("things").at(thing)); }
  bool says(const std::string& words) const {
    return state("notices").as_text().find(words) != std::string::npos;
  }
  void add_node(const char* type) {
    click("button:add node");
    enter(type);
  }
  void type_into(const std::string& field, const std::string& text) {
    move(bounds(field).centre());
    xdotool({"keydown", "ctrl", "click", "1", "keyup", "ctrl"});
    key("ctrl+a");
    enter(text);
  }
  void step_seconds(int seconds) {
    for (int i = 0; i < seconds; ++i) key("shift+Right");
  }
};

// As docs/tutorial.md has it.
TEST_F(PlaygroundTest, BuildsAGuardSeesItChaseRewindsAndChangesIt) {
  start();
  click("button:New playground");
  wait_until([this] { return state("scene") == Value("playground") && shows("button:route"); });
  click("button:line");
  drag(in_view({16, 8}), in_view({16, 19}));
  click("button:route");
  for (const Vec2 point : {Vec2{6, 5}, Vec2{26, 5}}) click(in_view(point));
  click("button:agent");
  click(in_view({6, 5}));
  click(in_view({24, 7}));
  key("Escape");
  click(in_view({24, 7}));
  type_into("value:name", "intruder");
  click("combo:field tree");
  click("row:(none)");
  type_into("value:team", "2");

  click(in_view({6, 5}));
  click("node:root/Idle");
  key("t");
  enter("Patrol");
  click("tab:node");
  click("button:pick route");
  click(in_view({12, 5}));
  key("Delete");  // After a pick the keys are the tree's again, so this takes the node and not the agent.
  EXPECT_EQ(metric("agents"), 2);
  EXPECT_FALSE(shows("node:root/Patrol"));
  key("ctrl+z");
  click("node:root");
  add_node("Sequence");
  add_node("CanSee");
  add_node("Chase");
  click("button:fit tree");
  drag(bounds("node:root/Sequence").centre(), bounds("node:root/Patrol").centre() - Vec2{0, 7});

  step_seconds(7);
  EXPECT_TRUE(says("agent 1 is chasing (Chase), since CanSee succeeded")) << state("notices").as_text();
  step_seconds(5);
  EXPECT_LT(distance(place_of("agent 1"), place_of("intruder")), 1.5);

  key("Home");
  EXPECT_EQ(place_of("agent 1"), (Vec2{6, 5}));
  click("node:root/Sequence/Chase");
  key("t");
  enter("Flee");
  click("tab:node");
  type_into("value:distance", "12");
  step_seconds(12);
  EXPECT_GT(distance(place_of("agent 1"), place_of("intruder")), 6);

  key("ctrl+s");
  enter(home / "guard.json");
  wait_until([this] { return !state("unsaved").as_bool(); });
  EXPECT_TRUE(has_text(io::read_file(home / "guard.json"), R"("route": "route 1")"));
  EXPECT_TRUE(sandpit({"run", home / "guard.json", "--ticks", "0", "--replay"}).json().at("hash") ==
              state("hash"));
}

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
  click("combo:replacement");
  click("row:key");
  click("button:Delete and change");
  wait_until([this] { return state("things").find("ruby") == nullptr; });
  EXPECT_FALSE(has_text(saved_text(), R"(world.item(\"key\"), world.item)"));

  key("ctrl+z");
  EXPECT_NE(state("things").find("ruby"), nullptr);
  key("ctrl+z");
  EXPECT_NE(state("things").find("gem"), nullptr);
  EXPECT_FALSE(has_text(saved_text(), "ruby"));
}

TEST_F(PlaygroundTest, AScriptsErrorPausesAtItsLineAndItsFileIsFollowed) {
  start({"playground"});
  click("button:empty");
  wait_until([this] { return metric("agents") == 0; });
  click("tab:script");
  click("button:new script");
  enter("mine");
  click("input:code");
  key("ctrl+a");
  enter("sandpit.metric{name = 'seen', value = function(world) return world.memory.seen end}");
  enter("sandpit.on_tick(function(world) world.memory.seen = world.tick");
  enter("if world.tick == 20 then oops() end end)");
  key("Escape");
  key("space");
  wait_until([this] { return state("tick").as_integer() > 0 && !state("playing").as_bool(); });
  EXPECT_EQ(state("tick").as_integer(), 20);
  wait_until([this] { return shows("marked line 3"); });

  click("button:save script");
  enter(home / "mine.lua");
  std::string text = io::read_file(home / "mine.lua");
  io::write_file(home / "mine.lua", text.replace(text.find("oops()"), 6, "print('mended')"));
  wait_until([this] { return !shows("marked line 3") && state("tick").as_integer() == 19; });
  key("Right");
  key("Right");
  EXPECT_EQ(metric("seen"), 21);
  EXPECT_TRUE(has_text(editor().err(), "tick 20: mended"));
}

}  // namespace
}  // namespace sandpit::test
