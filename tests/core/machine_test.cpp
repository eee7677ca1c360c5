#include "sandpit/core/bt/machine_causes.hpp"
#include "sandpit/core/bt/machine_chart.hpp"
#include "sandpit/core/bt/population.hpp"
#include "tests/core/bt_runner.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using bt::Node;
using bt::Status;
using trees::mock;
using trees::Runner;

constexpr double tick_seconds = 1.0 / 60;

Node state(const char* name, std::vector<Node> children, Value::Object params = {}) {
  return {"State", name, std::move(params), std::move(children)};
}
Node transition(Value::Object params, std::vector<Node> condition = {}) {
  return {"Transition", "", std::move(params), std::move(condition)};
}
Node machine(std::vector<Node> children) { return {"StateMachine", "", {}, std::move(children)}; }

/// The definition in docs/state-machines.md, with an object for each machine and each Mock. It writes down
/// what happens to the Mocks.
class PlainNode {
 public:
  PlainNode(const Node& node, Names& events) : node_(node), events_(events) {
    for (const Node& child : node.children) children_.emplace_back(child, events);
  }

  Status tick(int now) { return node_.type == "Mock" ? tick_mock() : tick_machine(now); }

  void halt() {
    for (PlainNode& child : children_) child.halt();
    if (is_running_ && node_.type == "Mock") events_.push_back("halt " + node_.name);
    is_running_ = false;
  }

 private:
  Value param(const char* name, const Value& usual) const {
    return node_.param(name) != nullptr ? *node_.param(name) : usual;
  }

  Status tick_mock() {
    const std::string& letters = node_.param("results")->as_text();
    const char letter = letters[std::min(ticks_++, letters.size() - 1)];
    events_.push_back("tick " + node_.name);
    is_running_ = letter == 'R';
    return is_running_ ? Status::running : bt::status_of(letter == 'S');
  }

  PlainNode* state_called(const Value& name) {
    return &*std::ranges::find_if(
        children_, [&name](const PlainNode& child) { return Value(child.node_.name) == name; });
  }

  /// The target of the first of `holder`'s transitions that fires, among those with one of these `on`s.
  PlainNode* fire(PlainNode& holder, const Names& ons, int now) {
    for (PlainNode& one : holder.children_) {
      if (one.node_.type != "Transition" || std::ranges::count(ons, one.param("on", "tick").as_text()) == 0)
        continue;
      PlainNode* target = state_called(one.param("to", {}));
      const bool is_left_out = (&holder == this && target == current_) ||
                               now - began_ < std::lround(one.param("after", 0).as_number() / tick_seconds);
      if (!is_left_out && (one.children_.empty() || one.children_[0].tick(now) == Status::success))
        return target;
    }
    return nullptr;
  }

  void go_to(PlainNode* target, int from_tick) {
    current_->halt();
    for (PlainNode& child : children_) child.halt();
    current_ = target;
    began_ = from_tick;
  }

  Status tick_machine(int now) {
    if (!is_running_) began_ = now;
    if (!is_running_ && (current_ == nullptr || !param("resume", false).as_bool()))
      current_ = &*std::ranges::find_if(children_,
                                        [](const PlainNode& child) { return child.node_.type == "State"; });
    is_running_ = true;
    PlainNode* target = fire(*this, {"tick"}, now);
    if (target == nullptr) target = fire(*current_, {"tick"}, now);
    if (target != nullptr) go_to(target, now);

    const Status result = current_->children_.back().tick(now);
    if (result == Status::running) return result;
    target = fire(*current_, {"end", result == Status::success ? "success" : "failure"}, now);
    if (target != nullptr) go_to(target, now + 1);
    if (target != nullptr || !current_->param("final", false).as_bool()) return Status::running;
    go_to(nullptr, now);
    is_running_ = false;
    return result;
  }

  const Node& node_;
  Names& events_;
  std::vector<PlainNode> children_;
  bool is_running_ = false;
  std::size_t ticks_ = 0;
  PlainNode* current_ = nullptr;
  int began_ = 0;
};

Node random_machine(Random& random, int depth, int& serial) {
  const auto random_mock = [&](std::string_view odds) {
    std::string letters(40, ' ');
    for (char& letter : letters) letter = random.pick(odds);
    return mock(cat("m", serial++).c_str(), letters.c_str());
  };
  const int states = random.between(1, 4);
  const auto random_transition = [&](const Names& ons) {
    Node one = transition({{"to", cat("s", random.below(states))}, {"on", random.pick(ons)}});
    if (random.chance(0.3)) one.params.emplace_back("after", random.between(1, 5) * tick_seconds);
    if (random.chance(0.8)) one.children.push_back(random_mock("FFFFFRS"));
    return one;
  };
  Node whole{"StateMachine", "", {{"resume", random.chance(0.5)}}};
  for (int i = 0; i < states; ++i) {
    Node one = state(cat("s", i).c_str(), {}, {{"final", random.chance(0.25)}});
    for (int more = random.below(4); more > 0; --more)
      one.children.push_back(random_transition({"tick", "tick", "success", "failure", "end"}));
    one.children.push_back(depth > 0 && random.chance(0.3) ? random_machine(random, depth - 1, serial)
                                                           : random_mock("RRRSF"));
    whole.children.push_back(std::move(one));
  }
  for (int more = random.below(3); more > 0; --more)
    whole.children.insert(whole.children.begin() + random.below(states + 1), random_transition({"tick"}));
  return whole;
}

TEST(Machines, RandomOnesMatchThePlainDefinition) {
  int endings = 0;
  for_seeds(amount(1000, 50'000), [&](Random& random) {
    int serial = 0;
    const Node root = random_machine(random, 2, serial);
    Runner runner(root);
    ASSERT_TRUE(runner.view().tree.problems.empty());
    Names expected;
    PlainNode oracle(root, expected);
    for (int tick = 0; tick < 40; ++tick) {
      const Status status = runner.tick();
      ASSERT_EQ(status, oracle.tick(tick)) << "tick " << tick;
      endings += static_cast<int>(status != Status::running);
      if (random.chance(0.1)) {
        runner.halt();
        oracle.halt();
      }
      ASSERT_EQ(runner.events, expected) << "tick " << tick;
      runner.events.clear();
      expected.clear();
    }
  });
  EXPECT_GT(endings, 500);
}

TEST(Machines, AnyEditLeavesOneStateRunningAndEachEntryHasItsExit) {
  for_seeds(amount(300, 10'000), [](Random& random) {
    int serial = 0;
    Node root = random_machine(random, 1, serial);
    Runner runner(root);
    for (int tick = 0; tick < 30; ++tick) {
      runner.tick();
      const bt::MindView view = runner.view();
      int running_states = 0;
      for (int step = 0; step < std::ssize(view.tree.steps); ++step) {
        ASSERT_FALSE(bt::why_not_running(view, step).text.empty());
        if (view.tree.parents[step] == 0 && bt::is_state(*view.tree.origins[step]))
          running_states += static_cast<int>(view.mind.nodes[step].status == Status::running);
      }
      ASSERT_LE(running_states, 1);
      Node& holder = random.chance(0.5) ? root : root.children[random.below(std::ssize(root.children))];
      if (holder.children.empty() || random.chance(0.7)) continue;
      Node& one = holder.children[random.below(std::ssize(holder.children))];
      if (random.chance(0.5)) {
        one.disabled = !one.disabled;
      } else {
        std::swap(one, holder.children[random.below(std::ssize(holder.children))]);
      }
      runner.edit(root);
    }
    runner.halt();
    ASSERT_EQ(runner.open, 0);
  });
}

Node guard() {
  return machine({transition({{"to", "Run"}}, {mock("IsHurt", "F")}),
                  state("Watch", {transition({{"to", "Hunt"}}, {mock("CanSee", "FFSF")}),
                                  transition({{"to", "Rest"}, {"after", 0.05}}), mock("Patrol", "R")}),
                  state("Hunt", {transition({{"to", "Watch"}, {"on", "end"}}), mock("Chase", "RRF")}),
                  state("Rest", {mock("Sleep", "R")}), state("Run", {mock("Flee", "R")})});
}

TEST(Machines, ItSaysWhatFiredAndWhyEachOtherTransitionDidNot) {
  Runner runner(guard());
  runner.tick();
  EXPECT_EQ(runner.cause, "its tree began");
  EXPECT_EQ(runner.why_not("root/Hunt/Chase"),
            "StateMachine is in Watch. The transition to Hunt does not fire, since CanSee failed.");
  EXPECT_EQ(runner.why_not("root/Watch/Transition[2]"),
            "The transition to Rest does not fire, since it waits for 0.05 s in Watch.");
  runner.tick();
  runner.tick();
  EXPECT_EQ(runner.state_name(), "Hunt");
  EXPECT_EQ(runner.cause, "CanSee succeeded");
  EXPECT_EQ(bt::last_fired_transition(runner.view(), 0),
            runner.view().tree.steps_at("root/Watch/Transition").at(0));
  EXPECT_EQ(
      runner.why_not("root/Watch"),
      "StateMachine is in Hunt. The transition to Watch does not fire, since it waits for Chase to end.");
  EXPECT_EQ(runner.why_not("root/Rest"),
            "StateMachine is in Hunt, and no transition leads from there to Rest.");
  runner.tick();
  runner.tick();
  EXPECT_EQ(runner.why_not("root/Watch"),
            "StateMachine is in Hunt. The transition to Watch has just fired, since Chase failed.");
  runner.tick();
  EXPECT_EQ(runner.state_name(), "Watch");
  EXPECT_EQ(runner.cause, "Chase failed");
  for (int tick = 0; tick < 3; ++tick) runner.tick();
  EXPECT_EQ(runner.state_name(), "Rest");
  EXPECT_EQ(runner.cause, "the time in Watch ran out");
}

TEST(Machines, TheCurrentStateRunsOnThroughEditsAndTransitionsFollowARename) {
  Node root = guard();
  Runner runner(root);
  for (int tick = 0; tick < 3; ++tick) runner.tick();
  const Node before = root;
  root.children[2].name = "Pursue";
  bt::follow_renamed_states(before, root);
  EXPECT_EQ(bt::target_of(root.children[1].children[0]), "Pursue");
  runner.edit(root);
  bt::add_transition(root, {2}, "Rest");
  root.children[2].children[1].params.emplace_back("after", 9);
  std::rotate(root.children.begin(), root.children.begin() + 1, root.children.end());
  bt::add_state(root, "Spare");
  runner.events.clear();
  runner.edit(root);
  runner.tick();
  EXPECT_EQ(runner.state_name(), "Pursue");
  EXPECT_EQ(runner.events, (Names{"tick IsHurt", "tick Chase"}));
}

TEST(Machines, ABadDefinitionIsMarkedAtItsNode) {
  const Node idle = mock("Idle", "R");
  const std::vector<std::pair<Node, std::string>> cases{
      {machine({state("Hunt", {transition({{"to", "Hnut"}}), idle})}),
       R"(root/Hunt/Transition: to: unknown state of this machine "Hnut"; did you mean "Hunt")"},
      {machine({state("A", {transition({{"to", "{next}"}}), idle})}),
       "root/A/Transition: to: it must be the name of a state"},
      {machine({state("A", {transition({{"to", "A"}, {"after", -1}}), idle})}), "root/A/Transition: after"},
      {machine({state("A", {transition({}), idle})}), R"(root/A/Transition: the parameter "to" is missing)"},
      {machine({state("A", {transition({{"to", "A"}}, {idle, idle}), idle})}),
       "root/A/Transition: Transition needs 0 to 1 children"},
      {machine({transition({{"to", "A"}, {"on", "end"}}), state("A", {idle})}),
       "root/Transition: a Transition from any state has no body"},
      {machine({state("A", {idle}), state("A", {idle})}),
       R"(root/A[2]: this machine has another state called "A")"},
      {machine({state("A", {idle, mock("Second", "R")})}), "root/A/Second: a State has one body"},
      {machine({state("A", {idle}), idle}), "root/Idle: a StateMachine holds only States and Transitions"},
      {machine({state("A", {transition({{"to", "A"}, {"on", "end"}})})}),
       "root/A/Transition: on: this state has no body"},
      {machine({}), "root: a StateMachine needs at least one State"},
      {machine(std::vector(1001, state("A", {}))), "root: a StateMachine takes at most 1000 children"},
      {trees::parent("Sequence", {state("A", {idle})}), "root/A: a State belongs directly in a StateMachine"},
      {trees::parent("Sequence", {transition({{"to", "A"}})}),
       "root/Transition: a Transition belongs directly in"}};
  for (const auto& [root, message] : cases) {
    Runner runner(root);
    const std::vector<bt::Problem>& problems = runner.view().tree.problems;
    ASSERT_EQ(problems.size(), 1U) << message;
    EXPECT_TRUE(has_text(cat(problems[0].path, ": ", problems[0].message), message));
    runner.tick();
  }
}

TEST(Machines, ATransitionThatCanNeverFireSaysWhy) {
  Node root = machine({state("A", {transition({{"to", "Off"}}), transition({{"to", "b"}}),
                                   transition({{"to", "A"}, {"after", "{unset}"}})}),
                       state("Off", {})});
  root.children[1].disabled = true;
  Runner runner(root);
  runner.tick();
  runner.tick();
  EXPECT_EQ(runner.view().tree.problems.size(), 1U);
  Names verdicts;
  for (const int one : bt::transitions_from(runner.view(), bt::current_state(runner.view(), 0)))
    verdicts.push_back(bt::verdict_on(runner.view(), one).text);
  EXPECT_TRUE(has_text(verdicts.at(0), "since Off is disabled"));
  EXPECT_TRUE(has_text(verdicts.at(1), "since it has a problem (to: unknown state"));
  EXPECT_TRUE(has_text(verdicts.at(2), "since the key for its time is not set"));
}

TEST(Machines, AStateThatNothingLeadsToIsNamed) {
  Node root = guard();
  EXPECT_EQ(Runner(root).view().tree.warnings, Warnings());
  root.children[1].children[0].disabled = true;
  EXPECT_EQ(Runner(root).view().tree.warnings, Warnings{R"(root: the state "Hunt" cannot be reached)"});
}

TEST(Machines, ATickAllocatesNothing) {
  bt::Keys none;
  const bt::Tree tree = bt::compile({guard()}, trees::library(), none);
  bt::Mind mind(tree);
  const std::size_t before = allocations();
  for (int tick = 0; tick < 20; ++tick) bt::tick(tree, mind, {.tick = tick});
  EXPECT_EQ(allocations(), before);
}

}  // namespace
}  // namespace sandpit::test
