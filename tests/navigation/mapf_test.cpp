#include <set>

#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/mapf/delays.hpp"
#include "sandpit/core/mapf/planner.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using Tasks = std::vector<mapf::Task>;

Tasks random_tasks(Random& random, const Map& map, int most) {
  std::vector<Cell> starts = all_cells(map);
  std::erase_if(starts, [&map](Cell cell) { return !map.is_open(cell); });
  std::vector<Cell> goals = starts;
  random.shuffle(starts);
  random.shuffle(goals);
  Tasks tasks;
  for (int i = 0; i < most && i < std::ssize(starts); ++i) tasks.push_back({starts[i], goals[i]});
  return tasks;
}

/// Visits every arrangement of the agents that joint steps lead to.
class BruteForce {
 public:
  BruteForce(const Map& map, const Tasks& tasks) : map_(map) {
    std::vector<Cell> starts;
    for (const mapf::Task& task : tasks) {
      starts.push_back(task.start);
      goals_.push_back(task.goal);
    }
    reach(starts);
    while (!open_.empty()) {
      const std::vector<Cell> from = std::move(open_.back());
      open_.pop_back();
      std::vector<Cell> to;
      move_the_rest(from, to);
    }
  }

  bool has_plan() const { return seen_.contains(code_of(goals_)); }

 private:
  std::size_t code_of(const std::vector<Cell>& cells) const {
    std::size_t code = 0;
    for (const Cell cell : cells) code = code * map_.cell_count() + map_.index_of(cell);
    return code;
  }
  void reach(const std::vector<Cell>& cells) {
    if (seen_.insert(code_of(cells)).second) open_.push_back(cells);
  }
  void move_the_rest(const std::vector<Cell>& from, std::vector<Cell>& to) {
    if (to.size() == from.size()) return reach(to);
    const Cell here = from[to.size()];
    for (const Cell way : {Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
      bool is_free = map_.is_open(here + way);
      for (std::size_t other = 0; other < to.size(); ++other)
        is_free = is_free && to[other] != here + way && (to[other] != here || from[other] != here + way);
      if (!is_free) continue;
      to.push_back(here + way);
      move_the_rest(from, to);
      to.pop_back();
    }
  }

  const Map& map_;
  std::vector<Cell> goals_;
  std::set<std::size_t> seen_;
  std::vector<std::vector<Cell>> open_;
};

TEST(Mapf, TheCheckerCatchesEachBrokenRule) {
  const Map map = Map::from_rows({"...", ".#."});
  const Tasks tasks{{{0, 0}, {1, 0}}, {{2, 0}, {2, 1}}};
  const mapf::Path down{{2, 0}, {2, 1}};
  EXPECT_EQ(mapf::fault_in(map, tasks, {{{0, 0}, {1, 0}}, down}), "");
  const std::vector<mapf::Paths> faulty{
      {{{0, 0}, {1, 0}}},                                            // One is missing.
      {{{0, 0}}, down},                                              // It never arrives.
      {{{0, 1}, {0, 0}, {1, 0}}, down},                              // It starts elsewhere.
      {{{0, 0}, {0, 1}, {1, 0}}, down},                              // A diagonal step.
      {{{0, 0}, {0, 1}, {1, 1}, {1, 0}}, down},                      // Through a wall.
      {{{0, 0}, {1, 0}}, {{2, 0}, {2, 0}, {1, 0}, {2, 0}, {2, 1}}},  // Over one that has parked.
      {{{0, 0}, {1, 0}, {2, 0}, {2, 0}, {1, 0}}, {{2, 0}, {2, 0}, {1, 0}, {1, 0}, {2, 0}, {2, 1}}},  // Swaps.
  };
  for (const mapf::Paths& paths : faulty)
    EXPECT_NE(mapf::fault_in(map, tasks, paths), "") << &paths - faulty.data();
}

TEST(Mapf, FindsAPlanJustWhenBruteForceDoes) {
  SKIP_UNDER_SANITIZERS();
  std::array<int, 2> outcomes{};
  for_seeds(amount(600, 20'000), [&](Random& random) {
    Map map(random.between(1, 5), random.between(2, 3));
    for (int walls = random.below(5); walls > 0; --walls) map.paint(random_cell(random, map), wall);
    const Tasks tasks = random_tasks(random, map, random.between(1, map.cell_count() > 10 ? 3 : 5));
    mapf::Planner planner(map);
    const mapf::Answer answer = planner.plan(tasks, random);
    const bool has_plan = BruteForce(map, tasks).has_plan();
    ASSERT_EQ(answer.verdict, has_plan ? mapf::Verdict::solved : mapf::Verdict::impossible) << answer.reason;
    ++outcomes[has_plan ? 1 : 0];
    if (!has_plan) return;
    ASSERT_EQ(mapf::fault_in(map, tasks, planner.paths()), "");
    planner.improve(20, random);
    ASSERT_EQ(mapf::fault_in(map, tasks, planner.paths()), "");
  });
  EXPECT_GT(std::ranges::min(outcomes), 100);
}

TEST(Mapf, ImprovingKeepsAPlanSoundAndNeverMakesItDearer) {
  for_seeds(amount(12, 300), [](Random& random) {
    const Map map = generate_map({.kind = random.pick(std::array{Generator::rooms, Generator::caves}),
                                  .width = random.between(20, 75),
                                  .height = random.between(20, 40),
                                  .seed = random.next()});
    const Tasks tasks =
        random_tasks(random, map, static_cast<int>(std::ranges::count(map.cells(), ground) / 6));
    mapf::Planner planner(map);
    ASSERT_TRUE(planner.plan(tasks, random).solved());
    const std::int64_t first = planner.sum_of_costs();
    for (int round = 0; round < 5; ++round) {
      const std::int64_t before = planner.sum_of_costs();
      planner.improve(60, random);
      ASSERT_EQ(mapf::fault_in(map, tasks, planner.paths()), "");
      ASSERT_LE(planner.sum_of_costs(), before);
    }
    EXPECT_LT(planner.sum_of_costs(), first);
    EXPECT_GE(planner.sum_of_costs(), planner.lower_bound());
  });
}

TEST(Mapf, APlannerThatTakesOverDoesJustWhatTheFirstWould) {
  Random random(1);
  const Map map = generate_map({.width = 30, .height = 24});
  mapf::Planner first(map);
  ASSERT_TRUE(first.plan(random_tasks(random, map, 100), random).solved());
  first.improve(100, random);
  mapf::Planner second(map);
  second.adopt(first.paths());
  Random same = random;
  first.improve(100, random);
  second.improve(100, same);
  EXPECT_EQ(first.paths(), second.paths());
}

TEST(Mapf, ARedirectedAgentGoesRoundTheOthersOrNotAtAll) {
  for_seeds(amount(30, 600), [](Random& random) {
    const Map map = generate_map({.width = 20, .height = 16, .seed = random.next()});
    Tasks tasks = random_tasks(random, map, 30);
    mapf::Planner planner(map);
    ASSERT_TRUE(planner.plan(tasks, random).solved());
    int redirected = 0;
    for (int agent = 0; agent < std::ssize(tasks); ++agent) {
      const Cell goal = random_cell(random, map);
      if (planner.redirect(agent, goal, random)) {
        tasks[agent].goal = goal;
        ++redirected;
      }
      planner.improve(2, random);
      ASSERT_EQ(mapf::fault_in(map, tasks, planner.paths()), "");
    }
    EXPECT_GT(redirected, 0);
  });
}

TEST(Mapf, SaysWhyThereIsNoPlan) {
  const Map map = Map::from_rows({"....#."});
  const auto reason = [&map](const Tasks& tasks) {
    Random random(1);
    const mapf::Answer answer = mapf::Planner(map).plan(tasks, random);
    EXPECT_EQ(answer.verdict, mapf::Verdict::impossible);
    return answer.reason;
  };
  EXPECT_EQ(reason({{{0, 0}, {4, 0}}}), "Agent 0's goal (4, 0) is in a wall.");
  EXPECT_EQ(reason({{{0, 0}, {5, 0}}}), "Walls leave agent 0 no way from (0, 0) to (5, 0).");
  EXPECT_EQ(reason({{{0, 0}, {2, 0}}, {{1, 0}, {2, 0}}}), "Agents 0 and 1 have the same goal, (2, 0).");
  EXPECT_TRUE(has_text(reason({{{0, 0}, {3, 0}}, {{3, 0}, {0, 0}}}), "no room to pass"));
}

TEST(Mapf, GivesUpWhereAProofWouldTakeForever) {
  Tasks tasks;
  for (int i = 0; i < 20; ++i) tasks.push_back({{2 * i, 0}, {99 - 2 * i, 0}});
  Random random(1);
  const mapf::Answer answer = mapf::Planner(Map(100, 1)).plan(tasks, random, {.moves = 100'000});
  EXPECT_EQ(answer.verdict, mapf::Verdict::gave_up);
  EXPECT_TRUE(has_text(answer.reason, "there may be no plan"));
}

TEST(Mapf, NamesWhomAnAgentWaitsFor) {
  const Map map = Map::from_rows({"#.#", "...", "#.#"});
  const mapf::Path across{{0, 1}, {1, 1}, {2, 1}};
  const auto holdups = mapf::holdups_of(map, {across, {{1, 0}, {1, 0}, {1, 1}, {1, 2}}}, 1, 9);
  ASSERT_EQ(holdups.size(), 1U);
  EXPECT_EQ(std::tie(holdups[0].time, holdups[0].steps, holdups[0].blocker, holdups[0].when),
            std::tuple(0, 1, 0, 1));
  EXPECT_EQ(holdups[0].where, (Cell{1, 1}));
  EXPECT_TRUE(mapf::holdups_of(map, {across}, 0, 9).empty());
  EXPECT_EQ(mapf::holdups_of(map, {{{1, 0}, {1, 0}, {1, 1}}}, 0, 9).at(0).blocker, mapf::Holdup::nobody);
  // Its goal is free at once, but another has still to cross it.
  const mapf::Path late{{0, 1}, {0, 1}, {1, 1}, {2, 1}};
  EXPECT_EQ(mapf::holdups_of(map, {late, {{1, 0}, {1, 0}, {1, 0}, {1, 1}}}, 1, 9).at(0).blocker, 0);
}

}  // namespace
}  // namespace sandpit::test
