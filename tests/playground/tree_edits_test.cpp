#include "sandpit/core/io/json.hpp"
#include "tests/support/level.hpp"
#include "tests/support/support.hpp"

// Change one thing, and only what follows from it differs.
namespace sandpit::test {
namespace {

std::string guard_that(std::string_view reaction, std::string_view otherwise) {
  return cat(
      R"({"type": "ReactiveFallback", "children": [{"type": "Sequence", "children": [{"type": "CanSee"}, )",
      reaction, "]}, ", otherwise, "]}");
}

std::string edit_at(sim::Tick tick, const std::string& root) {
  return cat(R"("name": "Guard", "tick": )", tick, R"(, "tree": {"root": )", root, "}");
}

TEST(TreeEdits, AddingAnUnreachableNodeLeavesACooldownAlone) {
  const char* attack = R"({"type": "Cooldown", "params": {"seconds": 30},
                           "children": [{"type": "Attack", "params": {"reach": 20, "damage": 10}}]})";
  sim::Timeline timeline(
      Level(Map(16, 8))
          .tree("Guard", guard_that(attack, R"({"type": "Idle"})"))
          .script(
              "sandpit.metric{name = 'health', value = function(world) return world.agent('b').health end}")
          .agent("a", {5, 5}, "Guard")
          .agent("b", {10, 5}, "", R"("team": 2)")
          .event("tree", edit_at(120, guard_that(attack, R"({"type": "Idle"}, {"type": "AlwaysFailure"})")))
          .document());
  timeline.seek(600);
  EXPECT_EQ(metric(timeline, "health"), 90);
}

TEST(TreeEdits, AGuardThatIsToldToFleeWalksOnAsBeforeUntilItSeesTheIntruder) {
  const char* patrol = R"({"type": "Patrol"})";
  const Level chasing = Level(Map(40, 12))
                            .tree("Guard", guard_that(R"({"type": "Chase"})", patrol))
                            .event("route", R"("name": "round", "points": [[2, 2], [36, 2]])")
                            .agent("guard", {2, 2}, "Guard")
                            .agent("intruder", {34, 5}, "", R"("team": 2)");
  constexpr sim::Tick edited_at = 240;
  sim::Timeline original(chasing.document());
  sim::Timeline changed(
      Level(chasing)
          .event("tree",
                 edit_at(edited_at, guard_that(R"({"type": "Flee", "params": {"distance": 12}})", patrol)))
          .document());
  while (agent_named(original, "guard").state != "chasing" && original.tick() < 3000) {
    ASSERT_TRUE(agents_of(changed) == agents_of(original)) << original.tick();
    original.step();
    changed.step();
  }
  EXPECT_GT(original.tick(), edited_at);
  EXPECT_EQ(agent_named(changed, "guard").state, "fleeing");
}

}  // namespace
}  // namespace sandpit::test
