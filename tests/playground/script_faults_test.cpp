#include "sandpit/core/io/json.hpp"
#include "tests/support/level.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

/// As in the editor, where a fault is shown and not thrown.
void carry_on(const std::string& /*complaint*/) {}

TEST(ScriptFaults, AnErrorKeepsItsCallsThroughASave) {
  sim::Timeline timeline(Level(Map(4, 4))
                             .script("local function inner() oops() end\n"
                                     "local function outer() inner() end\n"
                                     "sandpit.on_tick(function()\n"
                                     "  outer()\n"
                                     "end)")
                             .document(),
                         carry_on);
  timeline.step();
  ASSERT_NE(timeline.world().fault(), nullptr);
  const std::vector<Fault::Call> calls{{"main", 1, "inner"}, {"main", 2, "outer"}, {"main", 4, ""}};
  EXPECT_TRUE(timeline.world().fault()->calls == calls);
  const sim::Timeline reopened(reloaded(timeline.snapshot()), carry_on);
  ASSERT_NE(reopened.world().fault(), nullptr);
  EXPECT_TRUE(reopened.world().fault()->calls == calls);
}

TEST(ScriptFaults, TheLeavesOfAScriptWithASyntaxErrorSaySo) {
  const std::string leaf = "sandpit.leaf{name = 'Greet', tick = function() return true end}\n";
  sim::Timeline timeline(
      Level(Map(4, 4)).script(leaf).tree("T", R"({"type": "Greet"})").agent("ann", {1, 1}, "T").document(),
      carry_on);
  const auto problems_after = [&timeline](const std::string& text) {
    const Value edit = sim::command("script", {{"name", "main"}, {"source", text}});
    timeline.append(event_of(timeline.world().info(), io::json_line(edit)));
    const bt::Forest& forest = *timeline.world().forest();
    std::string all;
    for (const bt::Problem& problem : forest.trees[forest.index_of("T")].problems) all += problem.message;
    return all;
  };
  EXPECT_TRUE(has_text(problems_after(leaf + "if then"),
                       R"("Greet" cannot run, since the script "main" has an error in line 2)"));
  EXPECT_EQ(problems_after(leaf), "");
  EXPECT_EQ(timeline.world().fault(), nullptr);
}

}  // namespace
}  // namespace sandpit::test
