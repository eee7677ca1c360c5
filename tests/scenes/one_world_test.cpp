#include <set>

#include "sandpit/core/bt/population.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/overrides.hpp"
#include "tests/support/level.hpp"
#include "tests/support/support.hpp"

/// What is written for one scene with agents runs in the others.
namespace sandpit::test {
namespace {

constexpr const char* timid_tree = R"({"format": "sandpit.tree", "version": 1, "root":
  {"type": "ReactiveFallback", "children": [
    {"type": "Sequence", "children": [{"type": "CanSee", "params": {"who": "ally"}}, {"type": "Count"}, {"type": "Flee"}]},
    {"type": "Wander"}]}})";

constexpr const char* counting_script = R"(
  sandpit.leaf{name = "Count", tick = function(agent, world)
    world.memory.frights = (world.memory.frights or 0) + 1
    return "success"
  end}
  sandpit.metric{name = "frights", value = function(world) return world.memory.frights or 0 end})";

struct Host {
  const char* scene;
  const char* preset;
  const char* tree;
};

class OneWorld : public testing::TestWithParam<Host> {};

/// The types of the leaves that the minds of that tree are in.
void note_leaves(const sim::World& world, std::string_view tree, std::set<std::string>& types) {
  const int index = world.forest()->index_of(tree);
  for (const bt::Mind& mind : world.population()->minds()) {
    EXPECT_TRUE(mind.errors.empty()) << mind.errors.front().second;
    if (mind.tree == index && mind.leaf >= 0)
      types.insert(world.forest()->trees[index].steps[mind.leaf].type->name);
  }
}

TEST_P(OneWorld, GeneralLeavesAndALuaLeafRunAndSurviveASave) {
  const Host host = GetParam();
  sim::Timeline timeline(catalog()
                             .preset(catalog().scene(host.scene), host.preset)
                             .with({.scripts = {{"counting", counting_script}},
                                    .trees = {{host.tree, io::parse_json(timid_tree)}}}));
  std::set<std::string> leaves;
  while (timeline.tick() < 1200) {
    timeline.step();
    note_leaves(timeline.world(), host.tree, leaves);
  }
  EXPECT_TRUE(leaves.contains("Wander"));
  EXPECT_TRUE(leaves.contains("Flee"));
  EXPECT_GT(metric(timeline, "frights"), 0);

  timeline.seek(100);
  sim::Timeline reopened(reloaded(timeline.snapshot()));
  timeline.seek(400);
  reopened.seek(400);
  EXPECT_EQ(reopened.world().hash(), timeline.world().hash());
}

TEST_P(OneWorld, GoToFailsAtOnceOffTheFloorAndAScriptsStateIsShown) {
  constexpr const char* script = R"(
    sandpit.leaf{name = "Stray", tick = function(agent, world)
      agent.state = agent:go_to(300, 300)
      agent:steer(3, 0)
      return "running"
    end})";
  const Host host = GetParam();
  const Value tree = io::parse_json(R"({"root": {"type": "Stray"}})");
  sim::Timeline timeline(catalog()
                             .preset(catalog().scene(host.scene), host.preset)
                             .with({.scripts = {{"stray", script}}, .trees = {{host.tree, tree}}}));
  timeline.seek(3);
  EXPECT_GT(std::ranges::count(agents_of(timeline), "failure", &Seen::state), 0);
  timeline.seek(900);
  const Bounds floor = timeline.world().draw({}, timeline.scratch()).bounds.grown(3);
  for (const Seen& agent : agents_of(timeline)) EXPECT_TRUE(floor.contains(agent.position)) << agent.name;
}

INSTANTIATE_TEST_SUITE_P(Scenes, OneWorld,
                         testing::Values(Host{"playground", "capture-the-flag", "Raider"},
                                         Host{"mingle", "nine", "ParticipantFollower"},
                                         Host{"hide-and-seek", "teams", "Hider"}),
                         [](const auto& one) { return one.param.tree; });

TEST(OneWorldsRules, MinglesPlacesHaveNamesButItHasNoLayers) {
  const auto with_rule = [](std::string_view body) {
    return document_of("mingle").with(
        {.scripts = {{"rule", cat("sandpit.on_tick(function(world) ", body, " end)")}}});
  };
  sim::Timeline named(with_rule(R"(assert(world.has("door") and world.agents()[2]:distance("door") > 0))"));
  named.step();
  EXPECT_EQ(named.world().fault(), nullptr);
  sim::Timeline painted(with_rule(R"(world.fill_layer("heat", 1))"));
  EXPECT_TRUE(has_text(error_of([&painted] { painted.step(); }), "this scene has no map"));
}

TEST(OneWorldsRules, AMatchEndsWhenAScriptKillsTheLastHider) {
  sim::Timeline timeline(
      document_of("hide-and-seek")
          .with({.scripts = {
                     {"rule", "sandpit.on_start(function(world) world.agents(0)[1].health = 0 end)"}}}));
  timeline.seek(5);
  EXPECT_EQ(metric(timeline, "over"), 1);
  EXPECT_EQ(metric(timeline, "hider_won"), 0);
}

TEST(Sight, APartOfABodyInRangeIsEnough) {
  for (const double radius : {3.0, 0.5}) {
    Level level(Map(20, 9));
    level.tree("Stand", R"({"type": "Idle"})")
        .agent("a", {1, 4}, "Stand", R"("sight": 10)")
        .agent("b", {12, 4}, "Stand", cat(R"("team": 2, "radius": )", radius))
        .script(
            R"(sandpit.metric{name = "seen", value = function(world) return #world.agent("a"):seen() end})");
    sim::Timeline timeline(level.document());
    timeline.seek(60);
    EXPECT_EQ(metric(timeline, "seen"), radius > 1 ? 1 : 0);
  }
}

TEST(OldTrees, ThoseOfMingleAndHideAndSeekGetTheGeneralLeavesPorts) {
  const TemporaryFolder folder;
  const auto loaded = [&folder](const char* scene, const char* name, std::string_view text) {
    Warnings warnings;
    Value root =
        catalog().load_tree_for(catalog().scene(scene).info, folder.write(name, text), warnings).at("root");
    EXPECT_EQ(warnings, Warnings());
    return root;
  };
  const auto migrated = [&loaded](const char* scene, std::string_view root) {
    return loaded(scene, "old.json", cat(R"({"format": "sandpit.tree", "version": 1, "root": )", root, "}"));
  };
  const auto port = [](const Value& node, const char* name) {
    return io::json_line(node.at("params").at(name));
  };
  EXPECT_EQ(port(migrated("mingle", R"({"type": "Wander", "params": {"speed": 1.5}})"), "pace"), "0.5");
  const Value flee = migrated("mingle", R"({"type": "Flee", "params": {"place": "point", "point": [1, 2]}})");
  EXPECT_EQ(port(flee, "from"), "[1,2]");
  EXPECT_EQ(port(flee, "distance"), "4");
  EXPECT_EQ(port(migrated("mingle", R"({"type": "Flee", "params": {"place": "guard"}})"), "from"),
            R"("guard")");
  EXPECT_EQ(port(migrated("hide-and-seek", R"({"type": "GoTo", "params": {"place": [3, 4]}})"), "to"),
            "[3,4]");
  EXPECT_EQ(migrated("hide-and-seek", R"({"type": "Search", "params": {"place": [3, 4]}})").text_at("type"),
            "SearchPlace");
  EXPECT_EQ(migrated("hide-and-seek", R"({"type": "Search", "params": {"around": [3, 4]}})").text_at("type"),
            "Search");
  const Value exported = loaded("hide-and-seek", "old.xml", R"(<root BTCPP_format="4">
    <BehaviorTree ID="Main"><GoTo place="3;4"/></BehaviorTree>
    <TreeNodesModel sandpit="true"><Action ID="GoTo"><input_port name="place"/></Action></TreeNodesModel></root>)");
  EXPECT_EQ(port(exported, "to"), "[3,4]");
}

}  // namespace
}  // namespace sandpit::test
