#include "sandpit/core/bt/utility.hpp"

#include <cmath>
#include <map>
#include <numbers>

#include "sandpit/core/bt/curve.hpp"
#include "tests/core/bt_runner.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test::utility {
namespace {

using bt::Node;
using trees::mock;
using trees::parent;
using trees::Runner;

Node considering(const std::string& input, Value::Object params = {}, const std::string& name = "") {
  params.emplace_back("input", input);
  return {"Consideration", name, std::move(params)};
}

Node option(const std::string& name, std::vector<Node> parts, Value::Object params = {},
            const char* results = "R") {
  parts.push_back(mock("", results));
  return {"Utility", name, std::move(params), std::move(parts)};
}

/// The manual's formulas, with the C library's functions.
double plain_score(const Node& consideration, double input) {
  const auto number = [&](const char* name) { return consideration.param(name)->as_number(); };
  const double x =
      std::clamp((input - number("from")) / (number("to") - number("from")), 0.0, 1.0) - number("x_shift");
  const double m = number("slope");
  const double k = number("exponent");
  const std::map<std::string, double> curves{{"linear", m * x},
                                             {"polynomial", m * std::pow(x, k)},
                                             {"logistic", m / (1 + std::exp(-5 * k * (x - 0.5)))},
                                             {"logit", m * std::log(x / (1 - x)) / (5 * k) + 0.5},
                                             {"bell", m * std::exp(-15 * k * (x - 0.5) * (x - 0.5))},
                                             {"sine", m * std::sin(std::numbers::pi * k * x) / 2 + 0.5}};
  const double y = curves.at(consideration.param("curve")->as_text()) + number("y_shift");
  return std::isnan(y) ? 0 : std::clamp(y, 0.0, 1.0);
}

Node random_consideration(Random& random, const Names& keys) {
  return considering(
      random.pick(keys),
      {{"from", random.uniform(-1, 3)},
       {"to", random.uniform(4, 11) * (random.chance(0.2) ? -1 : 1)},
       {"curve", random.pick(Names{"linear", "polynomial", "logistic", "logit", "bell", "sine"})},
       {"slope", random.uniform(-0.3, 1.5)},
       {"exponent", random.chance(0.3) ? 2 : random.uniform(0.2, 4)},
       {"x_shift", random.uniform(-0.3, 0.3)},
       {"y_shift", random.uniform(-0.1, 0.4)}});
}

double plain_total(const Node& option, const std::map<std::string, double>& inputs) {
  const auto count = static_cast<double>(option.children.size() - 1);
  double total = option.param("weight")->as_number();
  for (const Node& part : std::span(option.children).first(option.children.size() - 1)) {
    const double score = plain_score(part, inputs.at(part.param("input")->as_text()));
    total *= score + score * (1 - score) * (1 - 1 / count);
  }
  return total;
}

TEST(Utility, CurvesMatchTheirFormulas) {
  for_seeds(amount(500, 50'000), [](Random& random) {
    const Node node = random_consideration(random, {"x"});
    const bt::Curve curve = bt::Curve::of(node, *trees::library().find(node)).value();
    for (int i = 0; i < 20; ++i) {
      const double input = random.uniform(-12, 12);
      ASSERT_NEAR(curve.score_of(input), plain_score(node, input), 1e-9);
    }
  });
}

struct PlainSelector {
  double inertia;
  std::vector<int> least_ticks;
  std::vector<int> cooldown_ticks;
  std::vector<int> last_ran;
  int current = -1;
  int began = 0;

  void choose(const Node& root, const std::map<std::string, double>& inputs, int tick) {
    std::vector<double> scores;
    for (int i = 0; i < std::ssize(root.children); ++i) {
      const bool is_cooling = i != current && tick - last_ran[i] < cooldown_ticks[i];
      scores.push_back(is_cooling ? 0 : plain_total(root.children[i], inputs) * (i == current ? inertia : 1));
    }
    int best = static_cast<int>(std::ranges::max_element(scores) - scores.begin());
    if (current >= 0 && scores[current] > 0 && tick - began < least_ticks[current]) best = current;
    if (scores[best] == 0) best = -1;
    if (best != current) began = tick;
    current = best;
    if (current >= 0) last_ran[current] = tick;
  }
};

TEST(Utility, RandomSelectorsChooseAsThePlainDefinitionDoes) {
  const Names keys{"a", "b", "c"};
  int changes = 0;
  int vetoed_ticks = 0;
  for_seeds(amount(300, 20'000), [&](Random& random) {
    const double inertia = random.uniform(1, 1.6);
    Node root = parent("UtilitySelector", {}, {{"inertia", inertia}});
    const int count = random.between(1, 5);
    std::vector<int> least_ticks;
    std::vector<int> cooldown_ticks;
    for (int i = 0; i < count; ++i) {
      std::vector<Node> parts(random.between(1, 4));
      for (Node& part : parts) part = random_consideration(random, keys);
      least_ticks.push_back(random.between(0, 1) * random.below(6));
      cooldown_ticks.push_back(random.between(0, 1) * random.below(6));
      root.children.push_back(option(cat("o", i), parts,
                                     {{"weight", random.uniform(0.5, 2)},
                                      {"least_time", least_ticks[i] / 60.0},
                                      {"cooldown", cooldown_ticks[i] / 60.0}}));
    }
    Runner runner(root, {{"a", 0}, {"b", 0}, {"c", 0}});
    ASSERT_EQ(runner.problems(), "");
    PlainSelector plain{inertia, least_ticks, cooldown_ticks, std::vector<int>(count, -100)};
    for (int tick = 0; tick < 40; ++tick) {
      std::map<std::string, double> inputs;
      for (const std::string& key : keys) runner.set(key, inputs[key] = random.uniform(-2, 12));
      const int before = plain.current;
      plain.choose(root, inputs, tick);
      const int current = plain.current;
      changes += current != before ? 1 : 0;
      vetoed_ticks += current < 0 ? 1 : 0;

      ASSERT_EQ(runner.tick(), current < 0 ? bt::Status::failure : bt::Status::running);
      for (int i = 0; i < count; ++i) {
        ASSERT_EQ(runner.view().mind.nodes[1 + i].status == bt::Status::running, i == current)
            << "at tick " << tick;
        ASSERT_NEAR(bt::score_of(runner.view(), 1 + i).value(), plain_total(root.children[i], inputs), 2e-3);
      }
    }
  });
  EXPECT_GT(changes, 1000);
  EXPECT_GT(vetoed_ticks, 100);
}

TEST(Utility, ThreeHalvesMakeTheDefinitionsScore) {
  Runner runner(
      parent("UtilitySelector", {option("a", {considering("0.5"), considering("0.5"), considering("0.5")})}));
  runner.tick();
  EXPECT_NEAR(bt::score_of(runner.view(), 1).value(), 0.296, 0.0005);
}

TEST(Utility, TheDefaultsDoNotDitherEvenBetweenOptionsThatEndAtOnce) {
  for (const char* results : {"R", "S"}) {
    Runner runner(parent("UtilitySelector", {option("A", {considering("a")}, {}, results),
                                             option("B", {considering("b")}, {}, results)}),
                  {{"a", 0.5}, {"b", 0.4}});
    for (int tick = 0; tick < 100; ++tick) {
      runner.tick();
      ASSERT_EQ(runner.doing(), "A");
      runner.set("b", tick % 2 == 0 ? 0.6 : 0.4);
    }
    runner.set("b", 0.63);
    runner.tick();
    EXPECT_EQ(runner.doing(), "B");
  }
}

TEST(Utility, AWeightedDrawGoesByScoreAndStands) {
  const auto options = [](const char* results) {
    return parent(
        "UtilitySelector",
        {option("A", {considering("0.1")}, {}, results), option("B", {considering("0.3")}, {}, results),
         option("C", {considering("0")}, {}, results)},
        {{"choose", "weighted"}});
  };
  Runner instant(options("S"));
  Runner lasting(options("R"));
  std::map<std::string, int> drawn;
  std::map<std::string, int> kept;
  for (int tick = 0; tick < 4000; ++tick) {
    instant.tick();
    lasting.tick();
    ++drawn[instant.doing()];
    ++kept[lasting.doing()];
  }
  EXPECT_NEAR(drawn["A"], 1000, 100);
  EXPECT_EQ(drawn["A"] + drawn["B"], 4000);
  EXPECT_EQ(kept.size(), 1);
}

TEST(Utility, ItKeepsTheBestTargetAndStartsAnewForABetterOne) {
  Runner runner(
      parent("UtilitySelector", {option("A", {considering("target", {{"to", 10}})}, {{"each", "{all}"}}),
                                 option("B", {}, {{"score", 0.01}})}),
      {{"all", Value::Array{2, 5, 3}}});
  runner.tick();
  EXPECT_EQ(runner.get("target"), bt::Datum(5.0));
  EXPECT_EQ(runner.table("root/A"),
            "A scores 0.50.\nConsideration|5|0.50\nFor 2||0.20\nFor 5||0.50\nFor 3||0.30");
  runner.set("all", bt::List{{6, 5, 1}});
  runner.events.clear();
  runner.tick();
  EXPECT_EQ(runner.get("target"), bt::Datum(5.0)) << "inertia is for the current target";
  runner.set("all", bt::List{{7, 5, 1}});
  runner.tick();
  EXPECT_EQ(runner.get("target"), bt::Datum(7.0));
  EXPECT_EQ(runner.events, (Names{"tick ", "halt ", "tick "}));
  runner.set("all", bt::List{});
  runner.tick();
  EXPECT_EQ(runner.doing(), "B");
  EXPECT_EQ(runner.why_not("root/A"), "UtilitySelector does not choose it, since it has no target.");
}

TEST(Utility, ItSaysWhatHeldAnOptionDownAndFollowsAnEditToACurve) {
  Node root = parent("UtilitySelector",
                     {option("Eat", {considering("hunger", {}, "Hunger"), considering("food", {}, "Food")}),
                      option("Work", {}, {{"score", 0.45}})});
  Runner runner(root, {{"hunger", 0.2}, {"food", true}});
  runner.tick();
  EXPECT_EQ(runner.cause, "it scored 0.45 to Eat's 0.28");
  EXPECT_EQ(
      runner.why_not("root/Eat"),
      "UtilitySelector does not choose it, since it scores 0.28, held down by Hunger, and Work scores 0.45.");
  EXPECT_EQ(runner.why_not("root/Eat/Hunger"), "Its input is 0.2, which scores 0.20.");
  EXPECT_EQ(runner.table("root"),
            "It has chosen Work. The score to beat is 0.56.\nEat|0.28|Hunger\nWork|0.45|");
  root.children[0].children[0].params.emplace_back("slope", 2);
  runner.edit(root);
  EXPECT_TRUE(has_text(runner.table("root"), "Eat|0.52|Hunger"));
  runner.tick();
  EXPECT_TRUE(has_text(runner.why_not("root/Eat"), "and Work scores 0.45, or 0.56 with inertia."));
  runner.set("food", false);
  runner.tick();
  EXPECT_EQ(runner.why_not("root/Eat"), "UtilitySelector does not choose it, since Food scores 0.");
  EXPECT_EQ(runner.events, Names(3, "tick "));
}

TEST(Utility, ABadDefinitionIsMarkedAtItsNodeAndRulesItsOptionOut) {
  const auto problem_with = [](const Node& part, Value::Object params = {}) {
    Runner runner(parent("UtilitySelector",
                         {option("A", {part}, std::move(params)), option("B", {}, {{"score", 0.01}})}));
    runner.tick();
    EXPECT_EQ(runner.doing(), "B");
    return runner.problems();
  };
  EXPECT_EQ(problem_with(considering("1", {{"from", 1}})),
            "root/A/Consideration: from and to are both 1, so the curve is not finite");
  EXPECT_TRUE(has_text(problem_with(considering("1", {{"curve", "logit"}, {"exponent", 0}})),
                       "Consideration: the curve is not finite"));
  EXPECT_TRUE(has_text(problem_with(considering("x := 1")), "Consideration: input: it may not write a key"));
  EXPECT_TRUE(has_text(problem_with(considering("sqrt(2)")), "column 1: unknown function"));
  EXPECT_TRUE(has_text(problem_with(considering("1"), {{"score", 2}}),
                       "root/A: score: its Considerations give its score"));
  EXPECT_TRUE(has_text(problem_with(mock("second", "R")), "root/A: Utility needs exactly one child besides"));
  EXPECT_EQ(problem_with(considering("unset")), "");
  EXPECT_EQ(Runner(parent("Sequence", {considering("1")})).problems(),
            "root/Consideration: Consideration belongs directly in a Utility");
}

}  // namespace
}  // namespace sandpit::test::utility
