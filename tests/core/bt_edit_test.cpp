#include <map>

#include "sandpit/core/bt/edit.hpp"
#include "sandpit/core/bt/population.hpp"
#include "tests/core/bt_trees.hpp"
#include "tests/support/support.hpp"

// What an edit to a tree does to the agents that are running it.
namespace sandpit::test {
namespace {

using namespace trees;
using bt::Status;

/// One agent whose tree can be edited. What its Mocks do is written down, under their letters.
class EditedAgent final : bt::Observer {
 public:
  explicit EditedAgent(const bt::Source& source) : forest_(forest_of(source)), minds_(forest_, 1) {
    minds_.add(0);
  }
  explicit EditedAgent(const Node& root) : EditedAgent(bt::Source{root}) {}

  bt::Source source() const { return *tree().source; }
  const bt::Tree& tree() const { return forest_.trees[0]; }
  const bt::Mind& mind() const { return minds_.minds()[0]; }
  Names take_events() { return std::exchange(events_, {}); }

  /// The first letter of each tick's status.
  std::string run(int ticks) {
    std::string letters;
    for (int i = 0; i < ticks; ++i) {
      minds_.tick({forest_, ++now_, nullptr, this});
      letters += "-RSF-"[static_cast<int>(mind().nodes[0].status)];
    }
    return letters;
  }
  void replace(const bt::Source& source) {
    bt::Forest next = forest_of(source);
    minds_.change_forest({forest_, now_, nullptr, this}, next);
    forest_ = std::move(next);
    ASSERT_TRUE(minds_.fits(forest_));
  }
  /// Returns what the edit and the next tick make the Mocks do.
  Names edit_and_tick(const Node& root) {
    take_events();
    replace({root});
    run(1);
    return take_events();
  }

 private:
  static bt::Forest forest_of(const bt::Source& source) {
    return bt::Forest::of_drafts(Value::Object{{"t", source.to_value()}}, library());
  }
  void note(const char* verb, int step) {
    const Node& node = *tree().origins[step];
    const Value* letters = node.param("results");
    if (node.type == "Mock") events_.push_back(cat(verb, letters != nullptr ? letters->as_text() : ""));
  }
  void entered(int step) override { note("enter ", step); }
  void ticked(int step) override { note("tick ", step); }
  void exited(int step, bt::Exit reason) override {
    note(reason == bt::Exit::halted ? "halt " : "end ", step);
  }

  bt::Forest forest_;
  bt::Population minds_;
  int now_ = 0;
  Names events_;
};

Node leaf(const char* results) { return mock("", results); }

/// Runs the first tree for a tick, and then the second.
Names after_edit(const Node& before, const Node& after) {
  EditedAgent agent(before);
  agent.run(1);
  return agent.edit_and_tick(after);
}

std::vector<Node*> nodes_in(bt::Source& source) {
  std::vector<Node*> nodes;
  bt::change_each_node(source, [&nodes](Node& node, const std::string& /*path*/) { nodes.push_back(&node); });
  return nodes;
}

/// One after which the tree means what it did.
void make_harmless_edit(bt::Source& source, Random& random) {
  Node& node = *random.pick(nodes_in(source));
  const bool is_sequence = node.type == "Sequence" || node.type == "ReactiveSequence";
  const bool is_fallback = node.type == "Fallback" || node.type == "ReactiveFallback";
  const char* neutral = is_sequence ? "AlwaysSuccess" : "AlwaysFailure";
  const int kind = random.below(3);
  if (kind == 0 && (is_sequence || is_fallback)) {
    node.children.insert(node.children.begin() + random.between(0, std::ssize(node.children)), Node{neutral});
  } else if (kind == 1 && node.type != "Mock") {
    node.name = cat("renamed", random.below(1'000'000));
  } else {
    node = parent(random.pick(std::array{"Sequence", "Fallback", "ReactiveFallback"}), {node});
  }
}

TEST(TreeEdits, OnesThatChangeNoMeaningChangeNoRun) {
  SKIP_UNDER_SANITIZERS();
  for_seeds(amount(600, 20'000), [](Random& random) {
    int serial = 0;
    bt::Source source{random_tree(random, 3, serial, true)};
    if (random.chance(0.5)) {
      for (Node* node : nodes_in(source)) node->name.clear();
    }
    EditedAgent untouched(source);
    EditedAgent edited(source);
    std::vector<bt::Source> undo_stack;
    for (int tick = 0; tick < 40; ++tick) {
      ASSERT_EQ(edited.run(1), untouched.run(1)) << "tick " << tick;
      if (random.chance(0.3)) {
        undo_stack.push_back(source);
        make_harmless_edit(source, random);
      } else if (!undo_stack.empty() && random.chance(0.2)) {
        source = undo_stack.back();
        undo_stack.pop_back();
      }
      edited.replace(source);
      ASSERT_EQ(edited.take_events(), untouched.take_events()) << "tick " << tick;
    }
  });
}

void make_any_edit(bt::Source& source, Random& random, int& serial) {
  const std::vector<Node*> nodes = nodes_in(source);
  Node& node = *random.pick(nodes);
  const Node other = random.chance(0.5) ? *random.pick(nodes) : random_tree(random, 1, serial, true);
  const auto count = static_cast<int>(node.children.size());
  switch (random.below(count > 0 ? 7 : 3)) {
    case 0: node = other; break;
    case 1: node = parent(random.pick(library().types).name.c_str(), {node, other}); break;
    case 2: node.disabled = !node.disabled; break;
    case 3: node.children.erase(node.children.begin() + random.below(count)); break;
    case 4: node.children.insert(node.children.begin() + random.below(count), other); break;
    case 5: std::swap(node.children.front(), node.children.back()); break;
    default: bt::change_type(node, random.pick(library().types));
  }
}

TEST(TreeEdits, LeaveNoNodeRunningWithoutItsParentAndNoExitOwed) {
  for_seeds(amount(600, 20'000), [](Random& random) {
    int serial = 0;
    EditedAgent agent(random_tree(random, 3, serial, true));
    int open_mocks = 0;
    for (int round = 0; round < 8; ++round) {
      agent.run(random.between(1, 3));
      bt::Source source = agent.source();
      make_any_edit(source, random, serial);
      agent.replace(source);
      agent.run(random.below(2));
      for (const std::string& event : agent.take_events())
        open_mocks += event.starts_with("enter") ? 1 : event.starts_with("tick") ? 0 : -1;

      int running_mocks = 0;
      const auto is_running = [&agent](int step) {
        return agent.mind().nodes[step].status == Status::running;
      };
      for (int step = 0; step < std::ssize(agent.tree().steps); ++step) {
        const bt::Tree::Step& node = agent.tree().steps[step];
        if (is_running(step) && agent.tree().origins[step]->type == "Mock") ++running_mocks;
        for (int child = 0; child < node.child_count; ++child)
          ASSERT_TRUE(is_running(step) || !is_running(node.first_child + child)) << "round " << round;
      }
      ASSERT_EQ(open_mocks, running_mocks) << "round " << round;
    }
  });
}

TEST(TreeEdits, ASequenceKeepsItsPlace) {
  const Node tree = parent("Sequence", {leaf("S"), leaf("R"), leaf("RR")});
  EXPECT_EQ(after_edit(tree, parent("Sequence", {leaf("F"), leaf("S"), leaf("R")})), Names{"tick R"});
  EXPECT_EQ(after_edit(tree, parent("Sequence", {leaf("R"), leaf("RR"), leaf("S")})), Names{"tick R"});
  for (const char* type : {"Fallback", "SequenceWithMemory", "RandomFallback"})
    EXPECT_EQ(after_edit(tree, parent(type, tree.children)), Names{"tick R"}) << type;
  EXPECT_EQ(after_edit(tree, parent("Sequence", {leaf("S"), leaf("RR")})),
            (Names{"halt R", "enter RR", "tick RR"}));
  EXPECT_EQ(after_edit(tree, parent("Sequence", {leaf("S"), Node{"AlwaysFailure"}, leaf("RR")})),
            Names{"halt R"});
}

TEST(TreeEdits, ASliderThatPassesASiblingsValueStaysWithItsNode) {
  const auto waits = [](double first) {
    return parent("Sequence",
                  {parent("Wait", {}, {{"seconds", first}}), parent("Wait", {}, {{"seconds", 0.1}})});
  };
  EditedAgent agent(waits(0.05));
  agent.run(2);
  agent.replace({waits(0.1)});
  agent.replace({waits(0.15)});
  EXPECT_EQ(agent.run(14), std::string(13, 'R') + "S");  // 9 ticks and 6, after the first.
}

TEST(TreeEdits, ACooldownKeepsCountingWhereverItIsMoved) {
  const Node cooldown = parent("Cooldown", {leaf("S")}, {{"seconds", 0.1}});
  EditedAgent agent(parent("Fallback", {cooldown, parent("Inverter", {Node{"AlwaysSuccess"}})}));
  EXPECT_EQ(agent.run(2), "SF");
  agent.replace({parent("Sequence", {Node{"AlwaysSuccess"}, parent("Fallback", {leaf("F"), cooldown})})});
  EXPECT_EQ(agent.run(6), "FFFFSF");
}

TEST(TreeEdits, ANewTimeoutCountsFromTheEdit) {
  EditedAgent agent(leaf("R"));
  agent.run(20);
  EXPECT_EQ(agent.edit_and_tick(parent("Timeout", {leaf("R")}, {{"seconds", 0.05}})), Names{"tick R"});
  EXPECT_EQ(agent.run(2), "RF");
}

TEST(TreeEdits, AParallelStartsWhatIsAddedAndForgetsWhatIsRemoved) {
  const Node tree = parent("Parallel", {leaf("S"), leaf("R")});
  EXPECT_EQ(after_edit(tree, parent("Parallel", {leaf("RR"), leaf("S"), leaf("R")})),
            (Names{"enter RR", "tick RR", "tick R"}));
  for (const auto& [left, result] : {std::pair("R", "R"), std::pair("S", "S")}) {
    EditedAgent agent(tree);
    agent.run(1);
    agent.replace({parent("Parallel", {leaf(left)})});
    EXPECT_EQ(agent.run(1), result);
  }
  EXPECT_EQ(
      after_edit(parent("Parallel", {leaf("R"), leaf("RR")}), parent("Sequence", {leaf("R"), leaf("RR")})),
      (Names{"halt RR", "tick R"}));
}

TEST(TreeEdits, ABranchThatGetsAnotherRoleStartsAnew) {
  const Node tree = parent("IfThenElse", {leaf("S"), leaf("R"), leaf("RR")});
  EXPECT_EQ(after_edit(tree, parent("IfThenElse", {leaf("S"), leaf("R")})), Names{"tick R"});
  EXPECT_EQ(after_edit(tree, parent("IfThenElse", {leaf("S"), leaf("RR"), leaf("R")})),
            (Names{"halt R", "enter S", "tick S", "end S", "enter RR", "tick RR"}));
}

TEST(TreeEdits, ASubtreeKeepsItsOwnKeysWhenItsPathChanges) {
  const auto use = [](int id) { return parent("SubTree", {}, {{"tree", "count"}, {"id", id}}); };
  const Node counting = parent("Script", {}, {{"code", "n += 1"}});
  const auto with = [&](std::vector<Node> uses) {
    for (Node& one : uses) one.params.emplace_back("n", 0);
    return bt::Source{parent("Sequence", std::move(uses)), {{"count", counting}}};
  };
  EditedAgent agent(with({use(1)}));
  agent.run(5);
  agent.replace(with({use(2), use(1)}));
  agent.run(1);
  std::map<std::string, bt::Datum> held;
  for (std::size_t i = 0; i < agent.tree().keys.size(); ++i)
    held[agent.tree().keys[i].name] = agent.mind().board[i].value;
  EXPECT_EQ(held.at("SubTree.n"), bt::Datum(1.0));
  EXPECT_EQ(held.at("SubTree[2].n"), bt::Datum(6.0));
}

TEST(TreeEdits, AnotherSubtreeStartsAnewButARenamedOneRunsOn) {
  bt::Source source{parent("SubTree", {}, {{"tree", "one"}}),
                    {{"one", parent("Sequence", {leaf("S"), leaf("R")})},
                     {"other", parent("Sequence", {leaf("RR"), leaf("RRR")})}}};
  EditedAgent agent(source);
  agent.run(1);
  agent.take_events();
  bt::rename_subtree(source, "one", "first");
  agent.replace(source);
  source.root.params = {{"tree", "other"}};
  agent.run(1);
  agent.replace(source);
  agent.run(1);
  EXPECT_EQ(agent.take_events(), (Names{"tick R", "halt R", "enter RR", "tick RR"}));
}

TEST(TreeEdits, ExtractingASubtreeDisturbsNothing) {
  bt::Source source{parent("Sequence", {leaf("S"), parent("Fallback", {leaf("F"), leaf("R")})})};
  EditedAgent agent(source);
  agent.run(1);
  agent.take_events();
  bt::extract_subtree(source, "", {1});
  agent.replace(source);
  agent.run(1);
  EXPECT_EQ(agent.take_events(), Names{"tick R"});
}

}  // namespace
}  // namespace sandpit::test
