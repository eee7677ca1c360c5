#include <map>
#include <utility>

#include "sandpit/core/bt/breakpoint.hpp"
#include "sandpit/core/bt/edit.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "tests/core/bt_oracle.hpp"
#include "tests/core/bt_trees.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using namespace trees;
using bt::Status;

/// One agent on one tree, with everything that happens written down.
struct Agent final : bt::Observer {
  bt::Keys shared_keys;
  bt::Tree tree;
  bt::Mind mind{tree};
  bt::Blackboard shared = bt::blackboard_for(shared_keys);
  Random random{1};
  Names events;
  bool mocks_only = true;
  int now = 0;

  explicit Agent(bt::Source source) : tree(bt::compile(std::move(source), library(), shared_keys)) {}
  bt::Surroundings around() { return {now, &shared, &random, nullptr, this}; }

  /// The first letter of each tick's status.
  std::string run(int ticks) {
    std::string letters;
    for (; ticks > 0; --ticks, ++now) letters += "-RSF"[static_cast<int>(bt::tick(tree, mind, around()))];
    return letters;
  }
  void note(const char* verb, int step, const std::string& rest) {
    if (!mocks_only || tree.origins[step]->type == "Mock")
      events.push_back(cat(verb, tree.origins[step]->name, rest));
  }
  void entered(int step) override { note("enter ", step, ""); }
  void ticked(int step) override { note("tick ", step, ""); }
  void exited(int step, bt::Exit reason) override {
    note("exit ", step, " " + bt::exit_names[static_cast<int>(reason)]);
  }
  bt::Datum key(const char* name) const {
    return mind.board[find_named("key", name, tree.keys) - tree.keys.data()].value;
  }
};

TEST(Trees, RandomOnesMatchAPlainInterpreter) {
  for_seeds(amount(1500, 50'000), [](Random& random) {
    int serial = 0;
    const Node root = random_tree(random, 4, serial);
    Agent agent({root});
    agent.mocks_only = false;
    Names expected;
    Interpreter oracle(root, expected);
    for (int tick = 0; tick < 30; ++tick) {
      ASSERT_EQ(agent.run(1)[0], "-RSF"[static_cast<int>(oracle.tick(tick))]);
      if (random.chance(0.1)) {
        bt::halt(agent.tree, agent.mind, agent.around());
        oracle.halt();
      }
      ASSERT_EQ(std::exchange(agent.events, {}), std::exchange(expected, {})) << "tick " << tick;
    }
  });
}

/// Counts a leaf's own entries and exits, as a game would see them.
struct Counted {
  static constexpr const char* name = "Counted";
  static constexpr const char* help = "";
  static constexpr bt::Kind kind = bt::Kind::decorator;
  static void enter(bt::Visit& v) { ++v.host<std::map<int, int>>()[v.agent()]; }
  static Status tick(bt::Visit& v) { return v.run(0); }
  static void exit(bt::Visit& v, bt::Exit /*reason*/) { --v.host<std::map<int, int>>()[v.agent()]; }
};

Node counted(Node node) {
  for (Node& child : node.children) child = counted(std::move(child));
  return parent("Counted", {std::move(node)});
}

TEST(Trees, EntriesAndExitsBalanceThroughEditsForcingAndDeletion) {
  bt::Library nodes = bt::Library::standard();
  nodes.add<Counted>();
  for_seeds(amount(150, 5000), [&](Random& random) {
    int serial = 0;
    const auto new_forest = [&] {
      return bt::Forest(
          Value::Object{{"t", bt::Source{counted(random_tree(random, 3, serial, true))}.to_value()}}, nodes);
    };
    bt::Forest forest = new_forest();
    bt::Population population(forest, 1);
    std::map<int, int> open;
    for (int tick = 0; tick < 60; ++tick) {
      const bt::Population::Context stage{forest, tick, &open};
      if (random.chance(0.3)) population.add(0);
      if (random.chance(0.2)) population.remove(random.below(10));
      if (random.chance(0.1))
        population.force(forest, -1, "t", "root/" + forest.trees[0].source->root.children[0].name,
                         static_cast<Status>(random.below(4)));
      population.tick(stage);
      if (random.chance(0.1)) {
        bt::Forest next = new_forest();
        population.change_forest(stage, next);
        forest = std::move(next);
      }
      for (const auto& [agent, count] : open) {
        int running = 0;
        for (std::size_t i = 0; population.find(agent) != nullptr && i < forest.trees[0].steps.size(); ++i) {
          running += static_cast<int>(population.find(agent)->nodes[i].status == Status::running &&
                                      forest.trees[0].origins[i]->type == "Counted");
        }
        ASSERT_EQ(count, running) << "agent " << agent << ", tick " << tick;
      }
    }
    population.halt_all({forest, 60, &open});
    for (const auto& [agent, count] : open) EXPECT_EQ(count, 0);
  });
}

template <class Library>
constexpr bool can_compile_against =
    requires(bt::Keys keys) { bt::compile({}, std::declval<Library>(), keys); };
static_assert(can_compile_against<const bt::Library&> && !can_compile_against<bt::Library>);
static_assert(!std::is_constructible_v<bt::Forest, Value, bt::Library>);

TEST(Trees, AnUnknownNodeIsAnErrorUnlessItIsADraft) {
  const bt::Source misspelt{parent("Sequence", {Node{"Wiat"}})};
  bt::Keys keys;
  EXPECT_TRUE(has_text(error_of([&] { bt::compile(misspelt, library(), keys); }), "root/Wiat"));
  EXPECT_TRUE(has_text(
      error_of([&] { bt::Forest(Value::Object{{"Guard", misspelt.to_value()}}, library()); }), "Guard"));
  EXPECT_EQ(bt::compile_draft(misspelt, library(), keys).problems.size(), 1U);
}

TEST(Trees, KeepTheDefinitionsExamples) {
  EXPECT_EQ(Agent({parent("Repeat", {mock("a", "S")}, {{"times", 3}})}).run(3), "RRS");
  EXPECT_EQ(Agent({parent("Repeat", {mock("a", "F")}, {{"times", 0}})}).run(1), "S");
  EXPECT_EQ(Agent({parent("Wait", {}, {{"seconds", 0.5}})}).run(31), std::string(30, 'R') + "S");
  Agent agent(
      {parent("ParallelSequence", {parent("Inverter", {mock("a", "R")}), mock("b", "RF"), mock("c", "R")})});
  agent.run(1);
  agent.events.clear();
  EXPECT_EQ(agent.run(1), "F");
  EXPECT_EQ(agent.events, (Names{"tick a", "tick b", "exit b failure", "exit a failure", "exit c failure"}));
}

TEST(Trees, CooldownUtilityAndRandomFallback) {
  EXPECT_EQ(Agent({parent("Cooldown", {mock("a", "FS")}, {{"seconds", 0.05}})}).run(8), "FSFFSFFS");

  Agent chooser(
      {.root = parent("UtilitySelector", {parent("Utility", {mock("a", "R")}, {{"score", 1}}),
                                          parent("Utility", {mock("b", "RF")}, {{"score", "{b}"}})}),
       .blackboard = {{"b", 0}}});
  chooser.run(1);
  chooser.mind.board[0].value = 2.0;
  chooser.run(2);
  EXPECT_EQ(chooser.events, (Names{"enter a", "tick a", "exit a halted", "enter b", "tick b", "tick b",
                                   "exit b failure", "enter a", "tick a"}));

  Agent gambler({parent("RandomFallback", {mock("a", "F"), mock("b", "F"), mock("c", "F")})});
  std::map<Names, int> orders;
  for (int i = 0; i < 600; ++i) {
    gambler.run(1);
    ++orders[std::exchange(gambler.events, {})];
  }
  ASSERT_EQ(orders.size(), 6U);
  for (const auto& [order, count] : orders) EXPECT_NEAR(count, 100, 35);
}

TEST(Trees, SubtreesHaveTheirOwnKeysAndRemapTheRest) {
  const auto set = [](const char* key, const Value& value) {
    return parent("SetBlackboard", {}, {{"key", key}, {"value", value}});
  };
  Agent agent(
      {.root = parent("Sequence",
                      {set("own", 1), parent("SubTree", {}, {{"tree", "S"}, {"out", "{result}"}, {"in", 7}}),
                       parent("SubTree", {}, {{"tree", "T"}, {"autoremap", true}}),
                       parent("CheckBlackboard", {}, {{"key", "result"}, {"test", ">="}, {"value", 7}})}),
       .subtrees = {{"S", parent("Sequence",
                                 {set("own", 2), set("out", "{in}"), set("@top", "x"), set("$all", true)})},
                    {"T", set("copy", "{own}")}}});
  EXPECT_EQ(agent.run(1), "S");
  EXPECT_EQ(agent.key("own"), bt::Datum(1.0));
  EXPECT_EQ(agent.key("copy"), bt::Datum(1.0));
  EXPECT_EQ(agent.key("top"), bt::Datum("x"));
  EXPECT_EQ(agent.shared.at(0).value, bt::Datum(true));
  EXPECT_EQ(Agent({parent("Wait", {}, {{"seconds", "{unset}"}})}).run(1), "F");
}

TEST(Trees, LoadErrorsNameThePath) {
  const auto error = [](Node child, std::vector<bt::Subtree> subtrees = {}) {
    return error_of([&] {
      Agent({parent("Sequence", {mock("a", "S"), std::move(child)}), std::move(subtrees), {{"word", "x"}}});
    });
  };
  const auto use = [](const std::string& name) { return parent("SubTree", {}, {{"tree", name}}); };
  EXPECT_TRUE(has_text(error({"Wiat"}), "root/Wiat: unknown node type \"Wiat\"; did you mean \"Wait\""));
  EXPECT_TRUE(has_text(error({"Inverter", "a"}), "root/a[2]: Inverter needs exactly one child, but has 0"));
  EXPECT_TRUE(
      has_text(error(parent("Wait", {}, {{"seconds", "soon"}})), "root/Wait: seconds: expected a number"));
  EXPECT_TRUE(has_text(error(parent("Wait", {}, {{"seconds", "{word}"}})),
                       "holds text elsewhere, but a number here"));
  EXPECT_TRUE(has_text(error(use("S")), "root/SubTree: missing subtree"));
  EXPECT_TRUE(
      has_text(error(use("S"), {{"S", use("T")}, {"T", use("S")}}), "a cycle of subtrees: S -> T -> S"));
  std::vector<bt::Subtree> doubling{{"40", mock("a", "S")}};
  std::vector<bt::Subtree> chain{{"300", mock("a", "S")}};
  for (int i = 0; i < 40; ++i)
    doubling.push_back({cat(i), parent("Sequence", {use(cat(i + 1)), use(cat(i + 1))})});
  for (int i = 0; i < 300; ++i) chain.push_back({cat(i), use(cat(i + 1))});
  EXPECT_TRUE(has_text(error(use("0"), doubling), "limit of 100000 nodes"));
  EXPECT_TRUE(has_text(error(use("0"), chain), "limit of 256 levels"));
}

TEST(Trees, TickWithoutAllocatingAndSurviveTheirFile) {
  for_seeds(50, [](Random& random) {
    int serial = 0;
    Agent agent({random_tree(random, 4, serial, true)});
    const std::size_t before = allocations();
    for (int tick = 0; tick < 20; ++tick) bt::tick(agent.tree, agent.mind, {.tick = tick, .random = &random});
    EXPECT_EQ(allocations(), before);
    Warnings warnings;
    const std::string text = io::tree_text(*agent.tree.source);
    EXPECT_EQ(io::tree_text(io::parse_tree(text, warnings)), text);
  });
}

std::string outline(const Node& node) {
  Names children;
  for (const Node& child : node.children) children.push_back(outline(child));
  return children.empty() ? node.label() : cat("(", join(children, " "), ")");
}

TEST(TreeEdits, MoveCopyDisableAndExtract) {
  bt::Source source{parent(
      "Sequence", {mock("a", "S"), mock("b", "F"), parent("Fallback", {mock("c", "S"), mock("d", "S")})})};
  Node& root = source.root;
  EXPECT_EQ(bt::move_nodes(root, {{0}, {2, 0}}, {2}, 2), (bt::Selection{{1, 1}, {1, 2}}));
  EXPECT_EQ(outline(root), "(b (d a c))");
  bt::move_nodes(root, {{1}}, {1}, 0);
  EXPECT_EQ(outline(root), "(b (d a c))");
  bt::insert_nodes(root, {}, 0, bt::copy_nodes(root, {{1, 2}}));
  bt::remove_nodes(root, {{2, 0}, {2, 1}});
  EXPECT_EQ(outline(root), "(c b (c))");
  EXPECT_EQ(Agent(source).run(1), "F");
  root.children[1].disabled = true;
  EXPECT_EQ(bt::extract_subtree(source, "", {2}), "Fallback");
  EXPECT_EQ(Agent(source).run(1), "S");
  bt::change_type(root.children[0], *library().find("Wait"));
  EXPECT_EQ(io::json_line(bt::node_value(root.children[0])),
            R"({"type":"Wait","name":"c","params":{"seconds":1}})");
}

}  // namespace
}  // namespace sandpit::test
