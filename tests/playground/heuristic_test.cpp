#include "sandpit/core/script/heuristic.hpp"

#include "scenes/astar/audit.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

TEST(ScriptedHeuristic, OneThatNeverOverestimatesFindsACheapestPath) {
  // It is inconsistent, so cells must be reopened.
  script::Heuristic patchy(Value::Object{
      {"h", "function heuristic(x, y, gx, gy) return (x + y) % 2 * math.sqrt((x - gx)^2 + (y - gy)^2) end"}});
  for_seeds(amount(100, 3000), [&patchy](Random& random) {
    const Map map = random_map(random, 24, true);
    path::Pathfinder finder(map);
    const Cell start = random_cell(random, map);
    const Cell goal = random_cell(random, map);
    EXPECT_NEAR(patchy.find(finder, start, goal, {}).cost,
                finder.find(start, goal, {.algorithm = path::Algorithm::dijkstra}).cost, 1e-6);
  });
}

TEST(ScriptedHeuristic, TheAuditAgreesWithASearchFromEachCell) {
  int flaws = 0;
  for_seeds(amount(40, 600), [&flaws](Random& random) {
    const Map map = random_map(random, 9, true);
    const Cell goal = random_cell(random, map);
    if (!map.is_open(goal)) return;
    const path::Options options{.diagonals = random.chance(0.7)};
    path::Pathfinder finder(map);
    std::vector<double> guesses(map.cell_count());
    for (double& guess : guesses) guess = random.uniform(0, 12);
    const scenes::astar::Audit audit(finder.grid(), goal, options.diagonals,
                                     [&](Cell cell, Cell) { return guesses[map.index_of(cell)]; });
    for (const Cell cell : all_cells(map)) {
      const path::Result way = finder.find(cell, goal, options);
      const double guess = guesses[map.index_of(cell)];
      // The triangle inequality holds for all pairs of cells if it does for all steps, so only a flaw at a
      // step is this cell's.
      const bool is_inconsistent = std::ranges::any_of(all_cells(map), [&](Cell next) {
        const Cell step = next - cell;
        const bool is_straight = std::abs(step.x) + std::abs(step.y) == 1;
        const bool is_diagonal = std::abs(step.x * step.y) == 1 && options.diagonals &&
                                 map.is_open({cell.x, next.y}) && map.is_open({next.x, cell.y});
        return map.is_open(next) && (is_straight || is_diagonal) &&
               guess - guesses[map.index_of(next)] > map.at(next) * (is_straight ? 1 : std::sqrt(2)) + 1e-4;
      });
      const auto& finding = audit.cells[map.index_of(cell)];
      EXPECT_EQ(finding.overestimates, way.found() && guess > way.cost + 1e-4) << cell;
      EXPECT_EQ(finding.is_inconsistent, way.found() && is_inconsistent) << cell;
    }
    flaws += std::min(audit.overestimated, audit.inconsistent);
  });
  EXPECT_GT(flaws, 50);
}

TEST(ScriptedHeuristic, TheCommandsUseItAndSayWhenItMisleads) {
  const TemporaryFolder folder;
  const auto path_with = [&folder](const std::string& body) {
    return sandpit({"path", "swamp", "--from", "3,12", "--to", "44,12", "--heuristic-script",
                    folder.write("h.lua", "function heuristic(x, y, gx, gy)\n" + body + " end")});
  };
  EXPECT_TRUE(path_with("return 0").json().at("optimal").as_bool());
  const Outcome greedy = path_with("return 99 * (math.abs(x - gx) + math.abs(y - gy))");
  EXPECT_FALSE(greedy.json().at("optimal").as_bool());
  EXPECT_TRUE(has_text(greedy.err, "overestimates"));
  EXPECT_LT(greedy.json().at("expanded").as_integer(),
            path_with("return 0").json().at("expanded").as_integer());
  for (const char* bad : {"return nil", "return 0/0", "return -1", "return x.y"}) {
    const Outcome outcome = path_with(bad);
    EXPECT_EQ(outcome.code, 2);
    EXPECT_TRUE(has_text(outcome.err, "h.lua\", line"));
  }
  const auto expanded = [](const Names& command) {
    return sandpit(command).json().at("metrics").at("expanded").as_number();
  };
  EXPECT_GT(expanded({"run", "astar", "--ticks", "1", "--script",
                      "h=" + folder.write("zero.lua", "function heuristic() return 0 end")}),
            2 * expanded({"run", "astar", "--ticks", "1"}));
}

}  // namespace
}  // namespace sandpit::test
