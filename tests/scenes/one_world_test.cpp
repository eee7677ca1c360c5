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

INSTANTIATE_TEST_SUITE_P(Scenes, OneWorld,
                         testing::Values(Host{"playground", "capture-the-flag", "Raider"},
                                         Host{"mingle", "nine", "ParticipantFollower"},
                                         Host{"hide-and-seek", "teams", "Hider"}),
                         [](const auto& one) { return one.param.tree; });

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
  const auto migrated = [](const char* scene, std::string_view root) {
    Value tree = io::parse_json(cat(R"({"root": )", root, "}"));
    catalog().scene(scene).info.imports.migrate_tree(tree);
    return tree.at("root").at("params");
  };
  EXPECT_EQ(migrated("mingle", R"({"type": "Wander", "params": {"speed": 1.5}})"),
            io::parse_json(R"({"pace": 0.5})"));
  const Value flee = migrated("mingle", R"({"type": "Flee", "params": {"place": "point", "point": [1, 2]}})");
  EXPECT_EQ(flee.at("from"), io::parse_json("[1, 2]"));
  EXPECT_EQ(flee.at("distance"), Value(4));
  EXPECT_EQ(migrated("mingle", R"({"type": "Flee", "params": {"place": "guard"}})").text_at("from"), "guard");
  EXPECT_EQ(migrated("hide-and-seek", R"({"type": "GoTo", "params": {"place": [3, 4]}})").at("to"),
            io::parse_json("[3, 4]"));
}

}  // namespace
}  // namespace sandpit::test
