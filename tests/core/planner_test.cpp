#include <map>

#include "sandpit/core/bt/planning.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/plan/search.hpp"
#include "tests/core/bt_runner.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test::planner {
namespace {

using bt::Node;
using bt::Status;
using plan::Search;
using trees::mock;
using trees::parent;
using trees::Runner;

/// The oracle: Dijkstra's search over whole states, with no pruning and no estimate.
plan::Cost cheapest(const plan::Domain& domain, const plan::Conditions& goal, const plan::Facts& start,
                    const std::vector<plan::Cost>& costs) {
  const auto hold = [](const plan::Conditions& all, const plan::Facts& facts) {
    return std::ranges::all_of(all, [&](const plan::Condition& one) {
      return facts[one.fact] >= one.least && facts[one.fact] <= one.most;
    });
  };
  std::map<plan::Facts, plan::Cost> settled;
  std::multimap<plan::Cost, plan::Facts> open{{0, start}};
  for (; !open.empty(); open.erase(open.begin())) {
    const auto& [cost, facts] = *open.begin();
    if (!settled.emplace(facts, cost).second) continue;
    if (hold(goal, facts)) return cost;
    for (std::size_t i = 0; i < costs.size(); ++i) {
      if (costs[i] == plan::never || !hold(domain.operators[i].needs, facts)) continue;
      plan::Facts next = facts;
      for (const plan::Effect& effect : domain.operators[i].gives)
        next[effect.fact] = effect.value + (effect.adds ? next[effect.fact] : 0);
      if (!settled.contains(next)) open.emplace(cost + costs[i], std::move(next));
    }
  }
  return plan::never;
}

/// Its counters stay from 0 to 4, so that the oracle ends.
struct RandomProblem {
  plan::Domain domain;
  plan::Conditions goal;
  plan::Facts start;
  std::vector<plan::Cost> costs;

  explicit RandomProblem(Random& random) {
    const int facts = random.between(1, 20);
    const int counters = random.below(3);
    for (int fact = 0; fact < facts; ++fact) {
      domain.is_counter.push_back(fact < counters);
      start.push_back(fact < counters ? random.below(3) : static_cast<int>(random.chance(0.2)));
    }
    goal = conditions(random, random.between(1, 5));
    for (int count = random.between(0, 22); count > 0; --count) {
      plan::Operator action{conditions(random, random.below(3)), {}, random.below(5) * plan::unit_cost / 2};
      for (int effects = random.between(1, 3); effects > 0; --effects) add_effect(random, action);
      costs.push_back(random.chance(0.03)
                          ? plan::never
                          : action.least_cost + (random.chance(0.3) ? random.below(3'000'000) : 0));
      domain.operators.push_back(action);
    }
  }

  plan::Conditions conditions(Random& random, int count) const {
    plan::Conditions all;
    for (; count > 0; --count) {
      const int fact = random.below(static_cast<int>(start.size()));
      const int value = domain.is_counter[fact] ? random.below(4) : static_cast<int>(random.chance(0.85));
      const int kind = domain.is_counter[fact] ? random.below(3) : 0;
      all.push_back(
          {fact, kind == 1 ? -plan::largest_count : value, kind == 2 ? plan::largest_count : value});
    }
    return all;
  }

  void add_effect(Random& random, plan::Operator& action) const {
    const int fact = random.below(static_cast<int>(start.size()));
    if (std::ranges::count(action.gives, fact, &plan::Effect::fact) > 0) return;
    if (!domain.is_counter[fact] || random.chance(0.15))
      return action.gives.push_back({fact, static_cast<int>(random.chance(0.8))});
    const int amount = random.between(-2, 2);
    action.gives.push_back({fact, amount, true});
    action.needs.push_back({fact, -amount, 4 - amount});
  }
};

TEST(Plans, CostWhatDijkstrasDoHoweverTheSearchIsDivided) {
  int long_plans = 0;
  int without_plan = 0;
  Search search;
  Search slow;
  for_seeds(amount(2000, 50'000), [&](Random& random) {
    const RandomProblem problem(random);
    const plan::Task task(problem.domain, problem.goal);
    const plan::Cost least = cheapest(problem.domain, problem.goal, problem.start, problem.costs);
    search.start(task, problem.start, problem.costs);
    ASSERT_EQ(search.advance(), least == plan::never ? Search::Outcome::no_plan : Search::Outcome::found);
    without_plan += least == plan::never ? 1 : 0;
    if (least == plan::never) return;
    EXPECT_TRUE(
        plan::find_obstacles(problem.domain, problem.goal, problem.start, problem.costs).unreachable.empty());
    plan::Facts facts = problem.start;
    plan::Cost paid = 0;
    for (const int step : search.plan().steps) {
      ASSERT_TRUE(plan::all_hold(problem.domain.operators[step].needs, facts));
      plan::apply(problem.domain.operators[step], facts);
      paid += problem.costs[step];
    }
    EXPECT_TRUE(plan::all_hold(problem.goal, facts));
    EXPECT_EQ(paid, least);
    EXPECT_EQ(search.plan().cost, least);
    long_plans += search.plan().steps.size() >= 4 ? 1 : 0;

    slow.start(task, problem.start, problem.costs);
    for (int i = 1; i < search.expanded(); ++i) ASSERT_EQ(slow.advance(1), Search::Outcome::searching);
    ASSERT_EQ(slow.advance(1), Search::Outcome::found);
    EXPECT_EQ(slow.plan().steps, search.plan().steps);
  });
  EXPECT_GT(long_plans, 40);
  EXPECT_GT(without_plan, 50);
}

Node goal(const std::string& name, const char* wants, Value::Object params = {}) {
  params.emplace_back("wants", io::parse_json(wants));
  return {"Goal", name, std::move(params)};
}

Node action(const std::string& name, const std::string& needs, const std::string& gives,
            const Value& cost = 1, const char* results = "RS") {
  return {"Operator",
          name,
          {{"needs", io::parse_json(needs)}, {"gives", io::parse_json(gives)}, {"cost", cost}},
          {mock("", results)}};
}

bt::PlanAnswer plan_of(const Node& root, Value::Object keys = {}) {
  const Runner runner(root, std::move(keys));
  EXPECT_EQ(runner.problems(), "");
  Warnings errors;
  return bt::first_plan(runner.view(), 0, errors);
}

/// The operators that run, in order, until the planner ends.
Names steps_taken(Runner& runner, Status ending = Status::success) {
  Names steps;
  for (int tick = 0; tick < 2000; ++tick) {
    const Status status = runner.tick();
    if (status != Status::running) {
      EXPECT_EQ(status, ending);
      return steps;
    }
    if (steps.empty() || steps.back() != runner.doing()) steps.push_back(runner.doing());
  }
  ADD_FAILURE() << "it never ends";
  return steps;
}

Node hunter(const char* hunt_results = "RS") {
  return parent("Planner", {goal("Eat", R"({"fed": true})"), action("Arm", "{}", R"({"armed": true})"),
                            action("Hunt", R"({"armed": true})", R"({"fed": true})", 3, hunt_results),
                            action("Buy", R"({"coins": ">= 2"})", R"({"fed": true, "coins": "-2"})"),
                            action("Work", "{}", R"({"coins": "+1"})", 2)});
}

TEST(Planners, FindTheCheapPlanThatCountingUnmetFactsMisses) {
  const Node root =
      parent("Planner", {goal("All", R"({"a": true, "b": true, "c": true})"),
                         action("A", "{}", R"({"a": true})"), action("B", "{}", R"({"b": true})"),
                         action("C", "{}", R"({"c": true})"), action("Ready", "{}", R"({"ready": true})"),
                         action("At once", R"({"ready": true})", R"({"a": true, "b": true, "c": true})")});
  EXPECT_EQ(plan_of(root).steps, (Names{"Ready", "At once"}));
}

TEST(Planners, TakeNumbersTextsAndCostsThatAreWorkedOut) {
  EXPECT_EQ(plan_of(hunter()).steps, (Names{"Arm", "Hunt"}));
  EXPECT_EQ(plan_of(hunter(), {{"coins", 1}}).steps, (Names{"Work", "Buy"}));
  const Node trip = parent("Planner", {goal("Rest", R"({"at": "bed", "health": "> 50.5"})"),
                                       action("Walk", R"({"at": "!= bed"})", R"({"at": "bed"})", "far / 10"),
                                       action("Ride", "{}", R"({"at": "bed"})", 2.5),
                                       action("Heal", R"({"at": "inn"})", R"({"health": 100})", 0.25)});
  EXPECT_EQ(plan_of(trip, {{"at", "inn"}, {"health", 50.5}, {"far", 1}}).cost, 0.35);
  EXPECT_EQ(plan_of(trip, {{"at", "inn"}, {"health", 51}, {"far", 30}}).steps, Names{"Ride"});
}

Node chain_of(int length, Value::Object params = {}) {
  Node root =
      parent("Planner", {goal("End", cat(R"({"f)", length, R"(": true})").c_str())}, std::move(params));
  for (int i = length; i > 0; --i)
    root.children.push_back(action(cat("s", i), i > 1 ? cat(R"({"f)", i - 1, R"(": true})") : "{}",
                                   cat(R"({"f)", i, R"(": true})")));
  return root;
}

TEST(Planners, TakeHundredsOfFactsAndOperatorsInAChainOrSideBySide) {
  EXPECT_EQ(plan_of(chain_of(300)).cost, 300);
  Node wide = parent("Planner", {goal("All", "{}")});
  for (int i = 0; i < 256; ++i) {
    wide.children[0].params[0].second.set(cat("f", i), true);
    wide.children.push_back(action(cat("s", i), "{}", cat(R"({"f)", i, R"(": true})")));
  }
  EXPECT_EQ(plan_of(wide).cost, 256);
  for (Node& part : std::span(wide.children).subspan(1)) part.params.back().second = "1 + far";
  EXPECT_EQ(plan_of(wide, {{"far", 1}}).cost, 512);
  const Node pile =
      parent("Planner", {goal("Pile", R"({"wood": ">= 500"})"), action("Chop", "{}", R"({"wood": "+1"})"),
                         action("Saw", "{}", R"({"wood": "+3"})", 2)});
  EXPECT_EQ(plan_of(pile).cost, 334);
}

TEST(Planners, ABudgetsEndIsNotNoPlanAndASearchSurvivesTheLossOfItsCache) {
  Runner runner(chain_of(50, {{"budget", 10}}));
  Runner rewound(chain_of(50, {{"budget", 10}}));
  for (int tick = 0; tick < 120; ++tick) {
    const Status status = runner.tick();
    rewound.drop_caches();
    ASSERT_EQ(rewound.tick(), status);
    ASSERT_EQ(rewound.view().mind.data.at(0).lists, runner.view().mind.data.at(0).lists);
    ASSERT_NE(status, Status::failure);
    if (tick == 4) {
      EXPECT_EQ(runner.table("root"), "The search for End goes on, after 50 states.");
      EXPECT_EQ(runner.events, Names());
    }
  }
  EXPECT_EQ(runner.get("f50"), bt::Datum(true));
}

TEST(Planners, NoPlanNamesTheFactsAndGivingUpIsAnotherAnswer) {
  const auto reason = [](std::vector<Node> parts, Value::Object params = {}) {
    const bt::PlanAnswer answer = plan_of(parent("Planner", std::move(parts), std::move(params)));
    EXPECT_FALSE(answer.is_found);
    EXPECT_EQ(answer.has_given_up, answer.reason.find("gave up") != std::string::npos);
    return answer.reason;
  };
  const Node eat = goal("Eat", R"({"fed": true})");
  EXPECT_EQ(reason({eat}), R"(Eat has no plan, since no operator gives "fed".)");
  EXPECT_EQ(reason({eat, action("Hunt", R"({"armed": true})", R"({"fed": true})")}),
            R"(Eat has no plan, since "fed" cannot be reached: no operator gives "armed".)");
  EXPECT_TRUE(has_text(reason({eat, action("Buy", R"({"coins": ">= 1"})", R"({"fed": true})"),
                               action("Lose", "{}", R"({"coins": "-1"})")}),
                       R"(no operator gives "coins >= 1")"));
  EXPECT_TRUE(has_text(
      reason({goal("Both", R"({"a": true, "b": true})"), action("A", "{}", R"({"a": true, "b": false})"),
              action("B", "{}", R"({"a": false, "b": true})")}),
      R"(every way to "a" and "b" undoes)"));
  EXPECT_TRUE(has_text(reason({goal("Odd", R"({"n": 1})"), action("Up", "{}", R"({"n": "+2"})"),
                               action("Down", "{}", R"({"n": "-2"})")},
                              {{"most_states", 500}}),
                       "gave up after 500 states, so it may or may not have a plan"));
}

TEST(Planners, RunTheirStepsAndSayWhy) {
  Runner runner(hunter());
  runner.tick();
  EXPECT_EQ(runner.cause, "its plan for Eat reached step 1 of 2");
  EXPECT_EQ(runner.why_not("root/Hunt"),
            "Planner does not choose it, since that is step 2 of 2 in its plan for Eat, which is at step 1.");
  EXPECT_EQ(runner.why_not("root/Buy"),
            "Planner does not choose it, since its plan for Eat does without that.");
  runner.tick();
  EXPECT_EQ(runner.table("root/Eat"), "Eat is pursued. Its plan costs 4.\nArm|1|done\nHunt|3|running");
  EXPECT_TRUE(has_text(runner.table("root", 0), "\n(none)|0|1"));
  EXPECT_TRUE(has_text(runner.table("root", 1), "\nArm|1|1\nWork|2|1"));
  EXPECT_EQ(runner.tick(), Status::success);
  EXPECT_EQ(runner.get("fed"), bt::Datum(true));
  EXPECT_EQ(runner.tick(), Status::success);
  EXPECT_EQ(runner.why_not("root/Eat"), "Eat is met.");
  EXPECT_EQ(runner.open, 0);
}

TEST(Planners, PlanAnewWhenAStepFailsOrItsNeedsGo) {
  Runner unlucky(hunter("RF"));
  EXPECT_EQ(steps_taken(unlucky), (Names{"Arm", "Hunt", "Work", "Buy"}));
  EXPECT_EQ(unlucky.get("coins"), bt::Datum(0.0));

  Runner robbed(hunter("RRRS"));
  robbed.run(2);
  robbed.set("armed", false);
  robbed.events.clear();
  robbed.tick();
  EXPECT_EQ(robbed.events, (Names{"halt ", "tick ", "tick "}))
      << "it stops hunting, arms at once, and hunts again";
  EXPECT_EQ(robbed.get("armed"), bt::Datum(true));

  Runner stubborn(parent(
      "Planner", {goal("Eat", R"({"fed": true})"), action("Fish", "{}", R"({"fed": true})", 1, "FFS")}));
  stubborn.run(3);
  EXPECT_EQ(stubborn.get("fed"), bt::Datum(true)) << "the only way is tried again";

  Runner hopeless(parent("Planner",
                         {goal("Eat", R"({"fed": true})"), goal("Rest", R"({"rested": true})"),
                          action("Fish", "{}", R"({"fed": true})", 1, "FFFR"),
                          action("Nap", "{}", R"({"rested": true})", 1, "R")},
                         {{"shun", 1}}));
  hopeless.run(60);
  EXPECT_EQ(hopeless.doing(), "Nap");
  EXPECT_TRUE(has_text(hopeless.why_not("root/Eat"), "keeps failing or has no cost: Fish"));
  hopeless.run(4);
  EXPECT_EQ(hopeless.doing(), "Fish");
}

TEST(Planners, TurnToABetterGoalOnceThatIsWantedAndPossible) {
  Runner runner(parent("Planner", {goal("Hide", R"({"hidden": true})", {{"when", "alarm"}}),
                                   goal("Eat", R"({"fed": true})"),
                                   action("Duck", R"({"has_cover": true})", R"({"hidden": true})"),
                                   action("Cook", "{}", R"({"fed": true})", 1, "R")}),
                {{"alarm", false}});
  runner.tick();
  EXPECT_EQ(runner.why_not("root/Hide"), "Hide is not wanted just now.");
  runner.set("alarm", true);
  runner.tick();
  EXPECT_EQ(runner.doing(), "Cook");
  EXPECT_TRUE(has_text(runner.why_not("root/Hide"), R"(no operator gives "has_cover")"));
  runner.set("has_cover", true);
  runner.tick();
  EXPECT_EQ(runner.doing(), "Duck");
  EXPECT_EQ(runner.events, (Names{"tick ", "tick ", "halt ", "tick "}));
}

TEST(Planners, AnEditKeepsTheRunningStepIfTheNewPlanDoes) {
  Node root = hunter("R");
  Runner runner(root);
  runner.run(3);
  root.children.insert(root.children.begin(), action("Nap", "{}", R"({"rested": true})"));
  runner.edit(root);
  runner.events.clear();
  runner.tick();
  EXPECT_EQ(runner.events, Names{"tick "});
  EXPECT_EQ(runner.doing(), "Hunt");
  root.children.push_back(action("Beg", "{}", R"({"fed": true})"));
  runner.edit(root);
  EXPECT_EQ(steps_taken(runner), Names{"Beg"});
}

TEST(Planners, ABadDefinitionIsMarkedAtItsNode) {
  const auto problem_with = [](const Node& part) {
    return Runner(parent("Planner", {goal("G", R"({"n": 3})"), part})).problems();
  };
  EXPECT_EQ(problem_with(action("A", "{}", "{}", -1)), "root/A: cost: -1 is outside the range 0 to 100000");
  EXPECT_TRUE(
      has_text(problem_with(action("A", R"({"n": "+1"})", "{}")), R"(root/A: needs: n: "+1" is a change)"));
  EXPECT_TRUE(has_text(problem_with(action("A", "{}", R"({"n": ">= 1"})")), "root/A: gives: n:"));
  EXPECT_TRUE(has_text(problem_with(action("A", "{}", R"({"n": "+0.5"})")), "whole numbers"));
  EXPECT_TRUE(has_text(problem_with(action("A", R"({"n": "> few"})", "{}")), "> needs a number"));
  EXPECT_TRUE(has_text(problem_with(action("A", "[1]", "{}")), "root/A: needs:"));
  EXPECT_TRUE(has_text(problem_with(action("A", "{}", R"({"n": "+= 1"})")), "would be taken as a text"));
  EXPECT_EQ(Runner(hunter(), {{"coins", 2.5}}).tick(), Status::failure);
  EXPECT_TRUE(has_text(problem_with(mock("M", "S")), R"(wrap "M" in an Operator)"));
  EXPECT_EQ(Runner(parent("Planner", {action("A", "{}", "{}")})).problems(),
            "root: a Planner needs at least one Goal");
}

}  // namespace
}  // namespace sandpit::test::planner
