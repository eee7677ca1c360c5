#include "sandpit/core/io/json.hpp"
#include "tests/scenes/hide_and_seek_support.hpp"

// Hide-and-seek as its users drive it: by hand, by their own trees, and by Lua.
namespace sandpit::test::arena {
namespace {

void give_tree(sim::Document& document, const char* name, const std::string& root) {
  document.setup.set_tree(
      name, io::parse_json(cat(R"({"format": "sandpit.tree", "version": 1, "root": )", root, "}")));
}

/// The hider is at 5,5 and a tool at 6.5,5, and the seeker sees nothing.
sim::Timeline workshop(const char* tool, sim::Document document) {
  document.set_param("range", 0);
  document.set_param("sense_radius", 0);
  sim::Timeline timeline(document);
  put(timeline, "seeker", {17, 9});
  put(timeline, "hider", {5, 5});
  put(timeline, tool, {6.5, 5});
  return timeline;
}

sim::Document idle_floor(const Value::Object& changes = {}) {
  sim::Document document = bare_floor({20, 12}, changes);
  for (const char* tree : {"Hider", "Seeker"}) give_tree(document, tree, R"({"type": "AlwaysSuccess"})");
  return document;
}

void wait_for(sim::Timeline& timeline, double seconds) {
  timeline.seek(timeline.tick() + static_cast<sim::Tick>(seconds * sim::ticks_per_second));
}

TEST(HideAndSeekPlay, APersonDragsAndLocksAToolAndThenPriesItFreeAsTheSeeker) {
  sim::Timeline timeline = workshop("box", idle_floor({{"pry_time", 3}}));
  send(timeline, R"({"type": "take-over", "agent": "hider"})");
  send(timeline, R"({"type": "grab"})");
  send(timeline, R"({"type": "steer", "direction": [-1, 0]})");
  wait_for(timeline, 1.2);
  send(timeline, R"({"type": "steer", "direction": [0, 0]})");
  send(timeline, R"({"type": "use"})");
  wait_for(timeline, 1);
  const Vec2 box = state_of(timeline).position_of(first_tool);
  EXPECT_LT(box.x, 5.5);
  EXPECT_TRUE(state_of(timeline).fastenings[first_tool].is_locked);

  put(timeline, "seeker", box + Vec2{0, 1.2});
  send(timeline, R"({"type": "take-over", "agent": "seeker"})");
  EXPECT_FALSE(is_shown(state_of(timeline), state_of(timeline).players[hider_body]));
  send(timeline, R"({"type": "grab"})");
  EXPECT_EQ(state_of(timeline).players[seeker_body].legs.held, none);
  send(timeline, R"({"type": "use"})");
  wait_for(timeline, 2.5);
  EXPECT_TRUE(state_of(timeline).fastenings[first_tool].is_locked);
  wait_for(timeline, 1.5);
  EXPECT_FALSE(state_of(timeline).fastenings[first_tool].is_locked);
}

TEST(HideAndSeekPlay, ClicksTakeAnAgentOverSendItAndHandItBack) {
  sim::Timeline timeline = workshop("box", bare_floor({20, 12}));
  EXPECT_TRUE(
      has_text(error_of([&] { send(timeline, R"({"type": "click", "at": [2, 9]})"); }), "click an agent"));
  send(timeline, R"({"type": "click", "at": [17, 9]})");
  send(timeline, R"({"type": "click", "at": [12, 2]})");
  wait_for(timeline, 5);
  EXPECT_LT(distance(state_of(timeline).position_of(seeker_body), {12, 2}), 0.5);
  send(timeline, R"({"type": "take-over"})");
  wait_for(timeline, 2);
  EXPECT_GT(distance(state_of(timeline).position_of(seeker_body), {12, 2}), 2);
  EXPECT_TRUE(
      has_text(error_of([&] { send(timeline, R"({"type": "take-over", "agent": "hider 3"})"); }), "hider"));
}

TEST(HideAndSeekPlay, TheStartersLuaLeafLocksARamp) {
  sim::Document document = idle_floor();
  document.setup.scripts =
      sim::with_script(nullptr, "script", std::string(document.scene->info.scripting.starter));
  give_tree(document, "Hider", R"({"type": "LockNearest"})");
  sim::Timeline timeline = workshop("box", document);
  put(timeline, "ramp", {12, 3});
  wait_for(timeline, 5);
  EXPECT_FALSE(state_of(timeline).fastenings[first_tool].is_locked);
  EXPECT_TRUE(state_of(timeline).fastenings[first_tool + 1].is_locked);
}

TEST(HideAndSeekPlay, ALuaLeafKeepsItsMemoryThroughASave) {
  sim::Document document = idle_floor();
  document.setup.scripts = sim::with_script(nullptr, "script", R"(
    sandpit.leaf{name = "Shuttle", tick = function(agent)
      local laps = agent.memory.laps or 0
      if agent:go_to(2, laps % 2 == 0 and 10 or 1) == "success" then agent.memory.laps = laps + 1 end
      return "running"
    end})");
  give_tree(document, "Hider", R"({"type": "Shuttle"})");
  sim::Timeline timeline = workshop("box", document);
  ASSERT_TRUE(run_until(timeline, [](const State& state) { return state.position_of(hider_body).y < 4; }));
  sim::Timeline again(reloaded(timeline.snapshot()));
  wait_for(timeline, 4);
  again.seek(timeline.tick());
  EXPECT_EQ(again.world().hash(), timeline.world().hash());
}

TEST(HideAndSeekPlay, NeitherSideHasTheOthersSkills) {
  sim::Document document = idle_floor();
  give_tree(document, "Seeker", cat(R"({"type": "Lock", "params": {"tool": )", first_tool, "}}"));
  sim::Timeline timeline = workshop("box", document);
  wait_for(timeline, 6);
  EXPECT_FALSE(state_of(timeline).fastenings[first_tool].is_locked);
  EXPECT_LT(distance(state_of(timeline).position_of(seeker_body), {17, 9}), 0.1);
}

TEST(HideAndSeekPlay, RunningAboutWithoutHeadwayIsBeingStuck) {
  sim::Document document = idle_floor({{"strength", 5}, {"tool_density", 20}, {"tool_friction", 2}});
  give_tree(document, "Hider",
            cat(R"({"type": "Sequence", "children": [{"type": "Fetch", "params": {"tool": )", first_tool,
                R"(}}, {"type": "GoTo", "params": {"to": [1, 10]}}]})"));
  sim::Timeline timeline = workshop("box", document);
  wait_for(timeline, 12);
  EXPECT_LT(distance(state_of(timeline).position_of(first_tool), {6.5, 5}), 0.5);
  EXPECT_GT(metric(timeline, "longest_stuck"), 2);
}

}  // namespace
}  // namespace sandpit::test::arena
