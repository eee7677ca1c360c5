#include "sandpit/core/bt/mind.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/allocations.hpp"

namespace sandpit::bench {
namespace {

using bt::Status;

/// The peer: an object for each node of each agent, and a virtual call to tick it. It does the least that
/// gives the same results: it keeps no statuses for a debugger, and runs no exits.
struct VirtualNode {
  std::vector<std::unique_ptr<VirtualNode>> children;

  virtual ~VirtualNode() = default;
  virtual Status tick(int now) = 0;
  virtual void halt() {
    for (const auto& child : children) child->halt();
  }
};

struct VirtualComposite final : VirtualNode {
  Status onward = Status::success;
  bool reactive = false;
  std::size_t current = 0;

  Status tick(int now) override {
    for (std::size_t i = reactive ? 0 : current; i < children.size(); ++i) {
      const Status status = children[i]->tick(now);
      if (status == onward) continue;
      if (i < current) children[current]->halt();
      current = status == Status::running ? i : 0;
      return status;
    }
    current = 0;
    return onward;
  }
  void halt() override {
    children[current]->halt();
    current = 0;
  }
};

struct VirtualInverter final : VirtualNode {
  Status tick(int now) override {
    const Status status = children[0]->tick(now);
    return status == Status::running ? status : bt::status_of(status == Status::failure);
  }
};

struct VirtualCheck final : VirtualNode {
  const double* value = nullptr;
  double limit = 0;
  Status tick(int /*now*/) override { return bt::status_of(*value < limit); }
};

struct VirtualWait final : VirtualNode {
  int ticks = 0;
  int since = -1;

  Status tick(int now) override {
    if (since < 0) since = now;
    if (now - since < ticks) return Status::running;
    since = -1;
    return Status::success;
  }
  void halt() override { since = -1; }
};

std::unique_ptr<VirtualNode> instantiate(const bt::Node& node, const double& need) {
  std::unique_ptr<VirtualNode> made;
  if (node.type == "Wait") {
    auto wait = std::make_unique<VirtualWait>();
    wait->ticks = static_cast<int>(std::lround(node.param("seconds")->as_number() * 60));
    return wait;
  }
  if (node.type == "CheckBlackboard") {
    auto test = std::make_unique<VirtualCheck>();
    test->value = &need;
    test->limit = node.param("value")->as_number();
    return test;
  }
  if (node.type == "Inverter") {
    made = std::make_unique<VirtualInverter>();
  } else {
    auto composite = std::make_unique<VirtualComposite>();
    composite->onward = node.type.ends_with("Sequence") ? Status::success : Status::failure;
    composite->reactive = node.type.starts_with("Reactive");
    made = std::move(composite);
  }
  for (const bt::Node& child : node.children) made->children.push_back(instantiate(child, need));
  return made;
}

/// Thirty nodes: four guarded behaviours by priority, and an idle one.
bt::Node guarded_behaviours() {
  const auto below = [](double limit) {
    return bt::Node{"CheckBlackboard", "", {{"key", "need"}, {"test", "<"}, {"value", limit}}};
  };
  const auto wait = [](int ticks) { return bt::Node{"Wait", "", {{"seconds", ticks / 60.0}}}; };
  bt::Node root{"ReactiveFallback"};
  for (int i = 1; i <= 4; ++i) {
    root.children.push_back(
        {"ReactiveSequence",
         "",
         {},
         {below(0.2 * i), {"Inverter", "", {}, {below(0)}}, {"Sequence", "", {}, {wait(i), wait(7 - i)}}}});
  }
  root.children.push_back(wait(5));
  return root;
}

struct VisitCounter final : bt::Observer {
  double visits = 0;
  void entered(int /*step*/) override {}
  void ticked(int /*step*/) override { ++visits; }
  void exited(int /*step*/, bt::Exit /*reason*/) override {}
};

/// From a Sequence of a hundred such conditions. The script's own time is that less a node that does nothing.
Names script_row(const std::string& script) {
  constexpr int nodes = 100;
  const int ticks = is_quick() ? 10 : 20'000;
  const bt::Library library = bt::Library::standard();
  const auto seconds_for = [&](const bt::Node& node) {
    bt::Keys none;
    const bt::Tree tree = bt::compile({.root = {"Sequence", "", {}, std::vector(nodes, node)},
                                       .blackboard = {{"health", 70}, {"ammo", 3}, {"mode", "hunt"}}},
                                      library, none);
    bt::Mind mind(tree);
    bt::Status last = bt::Status::idle;
    const double seconds = best_seconds(5, [&] {
      for (int tick = 0; tick < ticks; ++tick) last = bt::tick(tree, mind, {.tick = tick});
    });
    check(last == bt::Status::success, "every condition holds");
    return seconds * 1e9 / nodes / ticks;
  };
  const double whole = seconds_for({"ScriptCondition", "", {{"code", script}}});
  return {cat("`", script, "`"), fixed_text(whole, 1), fixed_text(whole - seconds_for({"AlwaysSuccess"}), 1)};
}

}  // namespace

void trees() {
  const int agents = is_quick() ? 100 : 10'000;
  constexpr int ticks = 100;
  const bt::Library library = bt::Library::standard();
  bt::Keys none;
  const bt::Tree tree = bt::compile({guarded_behaviours()}, library, none);
  check(tree.steps.size() == 30 && tree.problems.empty(), "the tree has 30 sound nodes");
  // Each agent's need jumps now and then, so that agents differ and branches get halted.
  const auto need = [](int agent, int tick) {
    return static_cast<double>(Random::mix(agent * 1000 + (tick + agent) / 32) >> 11) * 0x1p-53;
  };

  std::int64_t our_successes = 0;
  std::size_t allocated = 0;
  const auto run_ours = [&](bt::Observer* observer) {
    std::vector<bt::Mind> minds(agents, bt::Mind(tree));
    our_successes = 0;
    allocated = test::allocations();
    const double seconds = best_seconds(1, [&] {
      for (int tick = 0; tick < ticks; ++tick) {
        const bt::Surroundings around{.tick = tick, .observer = observer};
        for (int i = 0; i < agents; ++i) {
          minds[i].board[0].value = need(i, tick);
          our_successes += static_cast<int>(bt::tick(tree, minds[i], around) == Status::success);
        }
      }
    });
    allocated = test::allocations() - allocated;
    return seconds;
  };
  const auto run_peer = [&] {
    std::vector<double> needs(agents);
    std::vector<std::unique_ptr<VirtualNode>> roots(agents);
    for (int i = 0; i < agents; ++i) roots[i] = instantiate(tree.source->root, needs[i]);
    std::int64_t successes = 0;
    const double seconds = best_seconds(1, [&] {
      for (int tick = 0; tick < ticks; ++tick) {
        for (int i = 0; i < agents; ++i) {
          needs[i] = need(i, tick);
          successes += static_cast<int>(roots[i]->tick(tick) == Status::success);
        }
      }
    });
    check(successes == our_successes, "the virtual-call tree agrees");
    return seconds;
  };
  VisitCounter counter;
  run_ours(&counter);
  const double ours = std::min({run_ours(nullptr), run_ours(nullptr), run_ours(nullptr)});
  const double peer = std::min({run_peer(), run_peer(), run_peer()});
  const auto row = [&](const char* name, double seconds) {
    return Names{name, fixed_text(seconds / counter.visits * 1e9, 1), fixed_text(seconds / ticks * 1e3, 2)};
  };
  print_table(cat(agents, " agents on a 30-node tree; ", fixed_text(counter.visits / agents / ticks, 1),
                  " nodes visited each, ", allocated, " allocations"),
              {{"Engine", "ns a visited node", "ms a tick"},
               row("sandpit", ours),
               row("A virtual-call tree for each agent", peer)});
  print_table("A ScriptCondition", {{"Script", "ns for the node", "ns for its script"},
                                    script_row("health > 50"),
                                    script_row("health > 50 && ammo != 0"),
                                    script_row("mode == 'hunt'")});
}

}  // namespace sandpit::bench
