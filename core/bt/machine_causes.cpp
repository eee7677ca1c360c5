#include "sandpit/core/bt/machine_causes.hpp"

#include <algorithm>

#include "sandpit/core/bt/detail/matching.hpp"
#include "sandpit/core/bt/machine_chart.hpp"

namespace sandpit::bt {
namespace {

using detail::children_of;

void add_transitions(const Tree& tree, int holder, std::vector<int>& all) {
  for (const int child : children_of(tree, holder)) {
    if (is_transition(*tree.origins[child])) all.push_back(child);
  }
}

/// `no_step` for a transition from any state, and for a state with no body.
int body_left_by(const Tree& tree, int transition) {
  const int holder = tree.parents[transition];
  const Node* body = is_state(*tree.origins[holder]) ? body_of(*tree.origins[holder]) : nullptr;
  for (const int child : children_of(tree, holder)) {
    if (tree.origins[child] == body) return child;
  }
  return no_step;
}

int machine_of(const Tree& tree, int part) {
  while (part != no_step && !is_machine(*tree.origins[part])) part = tree.parents[part];
  return part;
}

/// Empty for one that is tried on each tick.
std::string awaited_ending(const Node& transition) {
  const Value* on = transition.param("on");
  if (on == nullptr || *on == Value("tick")) return "";
  return *on == Value("success") ? "succeed" : *on == Value("failure") ? "fail" : "end";
}

/// Such as "3 s". Empty for one that has none.
std::string awaited_time(const Node& transition) {
  const Value* after = transition.param("after");
  return after == nullptr || plain_text(*after) == "0" ? "" : plain_text(*after) + " s";
}

std::string what_it_waits_for(const MindView& view, int transition, int state) {
  const Node& node = *view.tree.origins[transition];
  const std::string_view name = label_of(view.tree, state);
  const int body = body_left_by(view.tree, transition);
  Names awaited;
  if (const std::string time = awaited_time(node); !time.empty()) awaited.push_back(cat(time, " in ", name));
  if (const std::string ending = awaited_ending(node); !ending.empty())
    awaited.push_back(cat(body != no_step ? label_of(view.tree, body) : name, " to ", ending));
  return awaited.empty() ? cat(name, " has only just begun") : "it waits for " + join(awaited, ", and for ");
}

/// Such as "CanSee failed", or "it waits for Chase to end".
Cause why_not_fired(const MindView& view, int transition, int state) {
  const Tree& tree = view.tree;
  const int machine = tree.parents[state];
  const std::string target = target_of(*tree.origins[transition]);
  if (const auto problem = std::ranges::find(tree.problems, tree.origins[transition], &Problem::node);
      problem != tree.problems.end())
    return {cat("it has a problem (", problem->message, ")"), transition};
  const auto is_target = [&](int child) { return label_of(tree, child) == target; };
  if (std::ranges::none_of(children_of(tree, machine), is_target))
    return {target + " is disabled", transition};
  if (tree.parents[transition] == machine && is_target(state))
    return {"it leads to the current state", transition};

  const NodeState& node = view.mind.nodes[transition];
  const Stamp now = view.mind.nodes[machine].visited;
  const int condition = tree.steps[transition].child_count > 0 ? tree.steps[transition].first_child : no_step;
  const bool was_asked = condition != no_step && view.mind.nodes[condition].visited == now;
  if (was_asked && node.status == Status::running)
    return {cat(label_of(tree, condition), " is still running"), condition};
  if (node.visited == now && node.status == Status::failure) {
    const bool lacks_key =
        !was_asked && node.forced == Status::idle && tree.steps[transition].input_count > 0;
    return lacks_key ? Cause{"the key for its time is not set", transition} : outcome_of(view, transition);
  }
  if (view.mind.nodes[state].status != Status::running) return {"another has fired", transition};
  return {what_it_waits_for(view, transition, state), transition};
}

}  // namespace

int current_state(const MindView& view, int machine) {
  if (view.mind.nodes[machine].status != Status::running) return no_step;
  for (const int child : children_of(view.tree, machine)) {
    if (view.mind.nodes[child].status == Status::running && is_state(*view.tree.origins[child])) return child;
  }
  const int ended = last_ended_child(view.tree, view.mind, machine);
  return ended != no_step && is_state(*view.tree.origins[ended]) ? ended : no_step;
}

int last_fired_transition(const MindView& view, int machine) {
  std::vector<int> all;
  add_transitions(view.tree, machine, all);
  for (const int child : children_of(view.tree, machine)) {
    if (is_state(*view.tree.origins[child])) add_transitions(view.tree, child, all);
  }
  std::erase_if(all, [&view](int step) { return view.mind.nodes[step].status != Status::success; });
  // Of two on one tick, the one that waited for a body came second.
  const auto order = [&view](int step) {
    return std::pair(view.mind.nodes[step].visited, !awaited_ending(*view.tree.origins[step]).empty());
  };
  return all.empty() ? no_step : std::ranges::max(all, {}, order);
}

std::vector<int> transitions_from(const MindView& view, int state) {
  std::vector<int> all;
  add_transitions(view.tree, view.tree.parents[state], all);
  add_transitions(view.tree, state, all);
  return all;
}

Cause why_fired(const MindView& view, int transition) {
  const Node& node = *view.tree.origins[transition];
  const NodeState& state = view.mind.nodes[transition];
  const Tree::Step& step = view.tree.steps[transition];
  const int body = body_left_by(view.tree, transition);
  if (state.forced != Status::idle) return outcome_of(view, transition);
  if (step.child_count > 0) return outcome_of(view, step.first_child);
  if (!awaited_ending(node).empty() && body != no_step) return outcome_of(view, body);
  const int holder = view.tree.parents[transition];
  const std::string_view left =
      is_state(*view.tree.origins[holder]) ? label_of(view.tree, holder) : "its last state";
  return {awaited_time(node).empty() ? cat(left, " led straight on") : cat("the time in ", left, " ran out"),
          transition, state.visited};
}

Cause verdict_on(const MindView& view, int transition) {
  const int machine = machine_of(view.tree, transition);
  const int state = current_state(view, machine);
  const std::string target = target_of(*view.tree.origins[transition]);
  const NodeState& node = view.mind.nodes[transition];
  const bool has_just_fired =
      node.status == Status::success && node.visited == view.mind.nodes[machine].visited;
  const Cause why = has_just_fired ? why_fired(view, transition) : why_not_fired(view, transition, state);
  return {cat("The transition to ", target, has_just_fired ? " has just fired" : " does not fire", ", since ",
              why.text, "."),
          why.step};
}

std::optional<Cause> why_machine_passes_over(const MindView& view, int step) {
  const Node& node = *view.tree.origins[step];
  const int machine = is_state(node) || is_transition(node) ? machine_of(view.tree, step) : no_step;
  const int state = machine != no_step ? current_state(view, machine) : no_step;
  if (state == no_step) return std::nullopt;
  if (is_transition(node)) return verdict_on(view, step);
  const std::string where = cat(label_of(view.tree, machine), " is in ", label_of(view.tree, state));
  std::vector<int> ways = transitions_from(view, state);
  std::erase_if(ways, [&](int way) { return target_of(*view.tree.origins[way]) != node.label(); });
  if (ways.empty())
    return Cause{cat(where, ", and no transition leads from there to ", node.label(), "."), state};
  const bool has_ended = view.mind.nodes[state].status != Status::running;
  const auto fired = std::ranges::find(ways, has_ended ? last_fired_transition(view, machine) : no_step);
  const Cause verdict = verdict_on(view, fired != ways.end() ? *fired : ways.front());
  return Cause{cat(where, ". ", verdict.text), verdict.step};
}

}  // namespace sandpit::bt
