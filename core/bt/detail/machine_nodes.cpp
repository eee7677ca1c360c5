#include "sandpit/core/bt/detail/machine_nodes.hpp"

#include <algorithm>
#include <map>

#include "sandpit/core/bt/detail/kinds.hpp"
#include "sandpit/core/bt/machine_chart.hpp"

namespace sandpit::bt::detail {
namespace {

constexpr int no_child = -1;

struct TransitionNode : Composite {
  static constexpr const char* name = "Transition";
  static constexpr const char* help =
      "Switches a state machine to another state when its child succeeds, or at once if it has no child. "
      "Inside a State, it leads out of that state. Directly inside a StateMachine, it leads out of any "
      "state.";
  static constexpr int fewest_children = 0;
  static constexpr int most_children = 1;
  static constexpr Progress progress = Progress::by_each_child;
  enum class On : std::uint8_t { tick, success, failure, end };
  In<std::string> to;
  On on = On::tick;
  In<double> after{0};

  void declare(Ports& port) {
    port(
        to,
        {.name = "to", .help = "The name of the state to switch to, in the same machine.", .required = true});
    port(on,
         {.name = "on",
          .help = "When the transition is tested. With tick, it is tested on every tick, before the state's "
                  "body runs. With the other choices, it is tested when the body has finished in that way.",
          .choices = {"tick", "success", "failure", "end"}});
    port(after,
         {.name = "after",
          .help = "The transition is not tested until the machine has been in the state for this long.",
          .min = 0,
          .max = 1e7,
          .unit = "s",
          .logarithmic = true});
  }
  static Status tick(Visit& v) { return v.child_count() == 0 ? Status::success : v.run(0); }
};

/// A transition, as the node that holds it sees it.
struct Way {
  int child;
  int target;  ///< A child of the machine.
  const TransitionNode* transition;
};

/// Tries those that `applies` lets through, and gives the target of the first that fires. The holder's timer
/// is that of the current state.
template <class Applies>
int first_to_fire(Visit& v, const std::vector<Way>& ways, const Applies& applies) {
  for (const Way& way : ways) {
    if (applies(way) && v.has_passed(v.get(way.transition->after)) && v.run(way.child) == Status::success)
      return way.target;
  }
  return no_child;
}

/// A state's counter is how it and its machine speak to each other. Between ticks it is 0.
namespace message {
constexpr int none = 0;
constexpr int has_just_begun =
    1;                           ///< To the state: a transition has fired on this tick, so no second one may.
constexpr int first_target = 2;  ///< From it: this plus the child that it gives way to.
}  // namespace message

struct StateNode : Composite {
  static constexpr const char* name = "State";
  static constexpr const char* help =
      "One state of a StateMachine. Its children are its Transitions, followed by its body, which can be any "
      "node. A state without a body just waits.";
  static constexpr int fewest_children = 0;
  static constexpr int most_children = std::numeric_limits<int>::max();
  static constexpr Progress progress = Progress::by_each_child;
  static constexpr bool remembers = true;  // Its machine sets its counter and its timer.
  In<bool> is_final{false};
  std::vector<Way> before_body;
  std::vector<Way> after_body;
  int body = no_child;

  void declare(Ports& port) {
    port(is_final, {.name = "final",
                    .help = "If on, the machine finishes with the body's result when the body finishes and "
                            "no transition fires. If off, the body starts again."});
  }

  /// It gives way before its body by running on, so that its machine halts it.
  Status tick(Visit& v) const {
    const bool may_give_way = v.state().counter != message::has_just_begun;
    if (may_give_way && gives_way(v, first_to_fire(v, before_body, [](const Way& /*way*/) { return true; })))
      return Status::running;
    const Status result = body != no_child  ? v.run(body)
                          : v.get(is_final) ? Status::success
                                            : Status::running;
    if (result == Status::running || result == Status::skipped) return Status::running;
    const auto other_result =
        result == Status::success ? TransitionNode::On::failure : TransitionNode::On::success;
    const int target = first_to_fire(
        v, after_body, [other_result](const Way& way) { return way.transition->on != other_result; });
    return gives_way(v, target) || v.get(is_final) ? result : Status::running;
  }

  static bool gives_way(const Visit& v, int target) {
    if (target != no_child) v.state().counter = message::first_target + target;
    return target != no_child;
  }
};

/// Its counter is the child that is the current state.
struct MachineNode : Serial {
  static constexpr const char* name = "StateMachine";
  static constexpr const char* help =
      "Runs one of its States at a time, starting with the first. A Transition that is a direct child of the "
      "machine can fire in any state.";
  static constexpr bool remembers = true;
  In<bool> resume{false};
  std::vector<Way> from_any;
  std::vector<int> states;

  void declare(Ports& port) {
    port(resume, {.name = "resume",
                  .help = "If on, a machine that was halted continues in the state that it was in. If off, "
                          "it starts from its first state."});
  }

  Status tick(Visit& v) const {
    int& current = v.state().counter;
    if (v.has_just_entered() && !v.get(resume)) current = states.front();
    if (!std::ranges::binary_search(states, current)) current = state_after_an_edit(v);
    if (!v.is_running(current)) start_timers(v);

    int target = first_to_fire(v, from_any, [current](const Way& way) { return way.target != current; });
    Outcome outcome;
    if (target == no_child) outcome = run_state(v, message::none);
    if (outcome.status == Status::running) target = outcome.target;
    if (target != no_child) {
      change_state(v, target);
      start_timers(v);
      outcome = run_state(v, message::has_just_begun);
    }

    if (outcome.target != no_child) {
      change_state(v, outcome.target);
    } else if (outcome.status == Status::success || outcome.status == Status::failure) {
      current = states.front();
      return outcome.status;
    }
    return Status::running;
  }

 private:
  struct Outcome {
    Status status = Status::idle;
    int target = no_child;
  };

  static void start_timers(const Visit& v) {
    v.state().since = v.child_state(v.state().counter).since = v.time();
  }

  static Outcome run_state(Visit& v, int told) {
    int& counter = v.child_state(v.state().counter).counter;
    counter = told;
    const Status status = v.run(v.state().counter);
    const int answer = counter;
    counter = message::none;
    return {status, answer >= message::first_target ? answer - message::first_target : no_child};
  }

  void change_state(const Visit& v, int target) const {
    v.stop(v.state().counter);
    for (const Way& way : from_any) v.stop(way.child);
    v.state().counter = target;
  }

  /// An edit may leave the counter at a transition, or past the end.
  int state_after_an_edit(const Visit& v) const {
    const auto running = std::ranges::find_if(states, [&v](int state) { return v.is_running(state); });
    if (running != states.end()) return *running;
    const auto next = std::ranges::lower_bound(states, v.state().counter);
    return next != states.end() ? *next : states.front();
  }
};

template <class T>
void replace_instance(Tree& tree, int step, T linked) {
  tree.instances.push_back(std::make_shared<const T>(std::move(linked)));
  tree.steps[step].instance = tree.instances.back().get();
}

using StatesByName = std::map<std::string, int>;

std::vector<Way> ways_of(const Tree& tree, int holder, const StatesByName& states) {
  std::vector<Way> ways;
  for (int child = 0; child < tree.steps[holder].child_count; ++child) {
    const auto* transition = tree.instance_at<TransitionNode>(tree.steps[holder].first_child + child);
    // One that leads to a disabled state is never tried.
    if (transition != nullptr && states.contains(transition->to.value))
      ways.push_back({child, states.at(transition->to.value), transition});
  }
  return ways;
}

void link_state(Tree& tree, int step, StateNode state, const StatesByName& states) {
  for (const Way& way : ways_of(tree, step, states))
    (way.transition->on == TransitionNode::On::tick ? state.before_body : state.after_body).push_back(way);
  const Node* body = body_of(*tree.origins[step]);
  for (int child = 0; child < tree.steps[step].child_count; ++child) {
    if (tree.origins[tree.steps[step].first_child + child] == body) state.body = child;
  }
  replace_instance(tree, step, std::move(state));
}

void link_machine(Tree& tree, int step, MachineNode machine) {
  const int first = tree.steps[step].first_child;
  StatesByName states;
  for (int child = 0; child < tree.steps[step].child_count; ++child) {
    if (!is_state(*tree.origins[first + child])) continue;
    machine.states.push_back(child);
    states.emplace(tree.origins[first + child]->label(), child);
  }
  machine.from_any = ways_of(tree, step, states);
  for (const int child : machine.states) {
    if (const auto* state = tree.instance_at<StateNode>(first + child))
      link_state(tree, first + child, *state, states);
  }
  replace_instance(tree, step, std::move(machine));
}

bool is_working_state(const Node& node) { return is_state(node) && !is_left_out(node); }

const Node* state_called(const Node& machine, const std::string& name) {
  for (const Node& child : machine.children) {
    if (child.label() == name && is_working_state(child)) return &child;
  }
  return nullptr;
}

void check_machine(const Node& machine) {
  if (machine.children.size() > MachineChart::most_children)
    throw InputError(cat("a StateMachine takes at most ", MachineChart::most_children,
                         " children, but this has ", machine.children.size(),
                         "; put some states in a machine of their own"));
  if (std::ranges::none_of(machine.children, is_working_state))
    throw InputError("a StateMachine needs at least one State");
}

bool can_end(const Node& state) {
  const Value* is_final = state.param("final");
  const auto is_a_body = [](const Node& child) { return !is_transition(child); };
  return std::ranges::any_of(state.children, is_a_body) || (is_final != nullptr && *is_final != Value(false));
}

/// `holder` is the machine itself, or one of its states.
void check_transition(const Node& transition, const Node& holder, const Node& machine) {
  const Value* on = transition.param("on");
  const bool waits_for_body = on != nullptr && *on != Value("tick");
  if (waits_for_body && &holder == &machine)
    throw InputError(
        "a Transition from any state has no body to wait for; put it in a State, or leave \"on\" out");
  if (waits_for_body && !can_end(holder)) throw InputError("on: this state has no body, so it never ends");
  const Value* to = transition.param("to");
  if (to == nullptr) return;  // Binding its parameters says so.
  if (key_in(*to)) throw InputError("to: it must be the name of a state, and cannot read a key");
  const std::string target = target_of(transition);
  const auto is_target = [&target](const Node& child) { return child.label() == target && is_state(child); };
  if (std::ranges::none_of(machine.children, is_target))
    throw InputError("to: " +
                     unknown_name("state of this machine", target, MachineChart::of(machine).state_names()));
}

}  // namespace

void add_machine_nodes(Library& library) { library.add<MachineNode, StateNode, TransitionNode>(); }

void check_place_in_machine(const Node& node, const Node* parent, const Node* grandparent) {
  const bool is_in_machine = parent != nullptr && is_machine(*parent);
  const bool is_in_state =
      parent != nullptr && is_state(*parent) && grandparent != nullptr && is_machine(*grandparent);
  if (is_machine(node)) check_machine(node);
  if (is_state(node) && !is_in_machine) throw InputError("a State belongs directly in a StateMachine");
  if (is_transition(node) && !is_in_machine && !is_in_state)
    throw InputError("a Transition belongs directly in a StateMachine, or in one of its States");
  if (!is_in_machine && !is_in_state) return;
  const Node& machine = is_in_machine ? *parent : *grandparent;
  if (machine.children.size() > MachineChart::most_children) return;  // It never runs, and has said why.
  if (is_transition(node)) return check_transition(node, *parent, machine);
  if (is_in_machine && !is_state(node))
    throw InputError("a StateMachine holds only States and Transitions; wrap this in a State");
  if (is_in_machine && state_called(machine, node.label()) != &node)
    throw InputError(cat("this machine has another state called ", quote(node.label())));
  if (is_in_state && body_of(*parent) != &node)
    throw InputError("a State has one body; put several nodes in a Sequence");
}

Warnings unreachable_states(const Node& machine) {
  Warnings found;
  for (const MachineChart::State& state : MachineChart::of(machine).states) {
    if (!state.is_reachable && !is_left_out(*state.node))
      found.push_back(cat("the state ", quote(state.node->label()), " cannot be reached"));
  }
  return found;
}

void link_machines(Tree& tree) {
  for (int step = 0; step < std::ssize(tree.steps); ++step) {
    if (const auto* machine = tree.instance_at<MachineNode>(step)) link_machine(tree, step, *machine);
  }
}

}  // namespace sandpit::bt::detail
