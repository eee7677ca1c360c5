#include <set>

#include "sandpit/core/bt/branches.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

const std::string example = source_path("examples/playground/state-machine.json");

std::string guards_state(const sim::World& world) {
  const bt::Mind& mind = world.population()->minds().at(0);
  const bt::Tree& tree = world.forest()->trees[mind.tree];
  const std::vector<int> branches = bt::branches_to(tree, bt::active_step(tree, mind));
  return branches.empty() ? "" : std::string(bt::label_of(tree, branches.back()));
}

TEST(MachineExample, TheGuardGoesThroughEveryStateAndASaveContinuesAlike) {
  Warnings warnings;
  sim::Timeline timeline(catalog().load_document(example, warnings));
  EXPECT_EQ(warnings, Warnings());
  std::set<std::string> visited;
  while (timeline.tick() < 3600) {
    sim::Timeline reopened(reloaded(timeline.snapshot()));
    for (int tick = 0; tick < 300; ++tick) {
      timeline.step();
      visited.insert(guards_state(timeline.world()));
    }
    reopened.seek(timeline.tick());
    ASSERT_EQ(reopened.world().hash(), timeline.world().hash());
  }
  EXPECT_EQ(visited, (std::set<std::string>{"Hunt", "Look", "Rest", "Watch"}));
}

TEST(MachineExample, AnExportNamesWhatBehaviorTreeCppLacksAndReadsBack) {
  const TemporaryFolder folder;
  const bt::Source machine{
      {"StateMachine",
       "",
       {},
       {{"State", "Rest", {}, {{"Transition", "", {{"to", "Work"}, {"after", 2}}}, {"AlwaysSuccess"}}},
        {"State", "Work", {{"final", true}}, {{"AlwaysFailure"}}}}}};
  const std::string json = folder.write("machine.json", io::tree_text(machine));
  EXPECT_TRUE(has_text(sandpit({"convert", json, folder / "machine.xml"}).err,
                       "has no State, StateMachine, Transition"));
  const std::string trace = sandpit({"tree", json, "--ticks", "125"}).out;
  EXPECT_TRUE(has_text(trace, R"({"tick":120,"status":"failure")"));
  EXPECT_EQ(sandpit({"tree", folder / "machine.xml", "--ticks", "125"}).out, trace);
}

}  // namespace
}  // namespace sandpit::test
