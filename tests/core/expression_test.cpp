#include "sandpit/core/bt/mind.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

/// What the key x holds after the script, as text; or the error.
std::string x_after(const std::string& script) {
  static const bt::Library library = bt::Library::standard();
  bt::Keys none;
  const bt::Tree tree = bt::compile_draft({{"Script", "", {{"code", script}}}}, library, none);
  if (!tree.problems.empty()) return tree.problems[0].message;
  bt::Mind mind(tree);
  if (bt::tick(tree, mind, {}) == bt::Status::failure) return mind.errors.at(0).second;
  return bt::datum_value(mind.board[find_named("key", "x", tree.keys) - tree.keys.data()].value).describe();
}

TEST(Expressions, FollowBehaviorTreeCpp) {
  const std::vector<std::pair<std::string, std::string>> cases{{"x := 7/2", "3.5"},
                                                               {"x := 0x1F + 1e2 + 0.5", "131.5"},
                                                               {"x := 1 < 2 < 3", "true"},
                                                               {"x := 3 > 2 > 2", "false"},
                                                               {"x := 1 | 2 == 3", "true"},
                                                               {"x := 6 & 3 ^ 1", "3"},
                                                               {"x := ~5", "-6"},
                                                               {"x := !3", "false"},
                                                               {"x := -2 * -3", "6"},
                                                               {"x := 0.1 + 0.2 == 0.3", "true"},
                                                               {"x := '12' == 12", "true"},
                                                               {"x := '12' < '9'", "true"},
                                                               {"x := 'a' + 'b' .. 3", "\"ab3\""},
                                                               {"x := 0 ? 1 : 0 ? 2 : 3", "3"},
                                                               {"x := 1 x += 2; x *= 4; x -= 2; x /= 5", "2"},
                                                               {"x := y := 4", "4"},
                                                               {"x := 1.0; x += 0.5", "1.5"},
                                                               {"x := 1 ? 5 : nothing", "5"},
                                                               {"x := 0; false && (x = 1)", "1"},
                                                               {"@x := 2", "2"}};
  for (const auto& [script, value] : cases) EXPECT_EQ(x_after(script), value) << script;
}

TEST(Expressions, SayWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"x := y", "\"y\" is not set"},
      {"x = 1", ":= makes a new one"},
      {"x := 2 && 1", "true or false is needed"},
      {"x := 1; x = 2.5", "whole numbers"},
      {"x := 'a'; x = 1", "holds text"},
      {"x := 'a' + 1", "needs numbers"},
      {"x := 1.5 | 1", "whole numbers"},
      {"x := 1/0", "infinity"},
      {"x := 5 % 2", "column 8"},
      {"x := \"a'", "a text that ends with \""},
      {"x := (1", "column"},
      {"1 := 2", "column"},
      {" ", "code"},
      {"x := " + std::string(5000, '(') + "1", "code"}};
  for (const auto& [script, message] : cases)
    EXPECT_TRUE(has_text(x_after(script), message)) << script.substr(0, 40);
}

/// A random sum, written with as few parentheses as the precedence allows.
struct Formula {
  std::string text;
  double value = 0;
  int tightness = 0;

  std::string within(int least) const { return tightness < least ? cat("(", text, ")") : text; }
};

Formula random_formula(Random& random, int depth) {
  struct Operator {
    const char* text;
    int tightness;
    double (*apply)(double, double);
  };
  static constexpr auto bits = [](double number) { return static_cast<std::int64_t>(number); };
  static const std::array<Operator, 8> operators{
      {{"<", 5, [](double a, double b) { return a < b ? 1.0 : 0.0; }},
       {"==", 5, [](double a, double b) { return a == b ? 1.0 : 0.0; }},
       {"|", 6, [](double a, double b) { return 1.0 * (bits(a) | bits(b)); }},
       {"^", 6, [](double a, double b) { return 1.0 * (bits(a) ^ bits(b)); }},
       {"&", 7, [](double a, double b) { return 1.0 * (bits(a) & bits(b)); }},
       {"+", 8, [](double a, double b) { return a + b; }},
       {"-", 8, [](double a, double b) { return a - b; }},
       {"*", 9, [](double a, double b) { return a * b; }}}};
  if (depth == 0 || random.chance(0.15)) {
    const int number = random.below(8);
    return {number == 7 ? "seven" : cat(number), 1.0 * number, 11};
  }
  const Formula a = random_formula(random, depth - 1);
  if (random.chance(0.1)) return {"-" + a.within(11), -a.value, 10};
  const Formula b = random_formula(random, depth - 1);
  if (random.chance(0.1))
    return {cat(a.within(3), " ? ", b.within(3), " : 1"), a.value != 0 ? b.value : 1, 2};
  const Operator& one = random.pick(operators);
  // Comparisons would chain.
  const int left = one.tightness == 5 ? 6 : one.tightness;
  return {cat(a.within(left), " ", one.text, " ", b.within(one.tightness + 1)), one.apply(a.value, b.value),
          one.tightness};
}

TEST(Expressions, RandomOnesMatchTheirOwnTrees) {
  for_seeds(amount(1000, 50'000), [](Random& random) {
    const Formula formula = random_formula(random, 4);
    EXPECT_EQ(parse_number(x_after(cat("seven := 7; x := 0 + (", formula.text, ")"))), formula.value)
        << formula.text;
  });
}

TEST(Expressions, NumbersNeedNoAllocation) {
  const bt::Library library = bt::Library::standard();
  bt::Keys none;
  const bt::Tree tree = bt::compile_draft(
      {.root = {"ScriptCondition", "", {{"code", "n += 1; n > 2 && n < 9"}}}, .blackboard = {{"n", 2}}},
      library, none);
  bt::Mind mind(tree);
  const std::size_t before = allocations();
  const bt::Status status = bt::tick(tree, mind, {});
  EXPECT_EQ(allocations(), before);
  EXPECT_EQ(status, bt::Status::success);
}

}  // namespace
}  // namespace sandpit::test
