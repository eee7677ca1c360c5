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

}  // namespace

int current_state(const MindView& view, int machine) {
  for (const int child : children_of(view.tree, machine)) {
    if (view.mind.nodes[child].status == Status::running && is_state(*view.tree.origins[child])) return child;
  }
  return no_step;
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

Cause why_not_fired(const MindView& view, int transition) {
  const NodeState& node = view.mind.nodes[transition];
  const int machine = machine_of(view.tree, transition);
  const int state = current_state(view, machine);
  if (view.tree.parents[transition] == machine &&
      target_of(*view.tree.origins[transition]) == label_of(view.tree, state))
    return {"it leads to the current state", transition};
  const bool was_tried = node.visited == view.mind.nodes[machine].visited;
  const int condition = view.tree.steps[transition].first_child;
  if (was_tried && node.status == Status::running)
    return {cat(label_of(view.tree, condition), " is still running"), condition};
  if (was_tried && node.status == Status::failure) return outcome_of(view, transition);
  return {what_it_waits_for(view, transition, state), transition};
}

std::optional<Cause> why_machine_passes_over(const MindView& view, int step) {
  const Node& node = *view.tree.origins[step];
  const int machine = is_state(node) || is_transition(node) ? machine_of(view.tree, step) : no_step;
  const int state = machine != no_step ? current_state(view, machine) : no_step;
  if (state == no_step) return std::nullopt;
  if (is_transition(node)) {
    const Cause why = why_not_fired(view, step);
    return Cause{cat("The transition to ", target_of(node), " does not fire, since ", why.text, "."),
                 why.step};
  }
  const std::string where = cat(label_of(view.tree, machine), " is in ", label_of(view.tree, state));
  for (const int transition : transitions_from(view, state)) {
    if (target_of(*view.tree.origins[transition]) != node.label()) continue;
    const Cause why = why_not_fired(view, transition);
    return Cause{cat(where, ". The transition to ", node.label(), " does not fire, since ", why.text, "."),
                 why.step};
  }
  return Cause{cat(where, ", and no transition leads from there to ", node.label(), "."), state};
}

}  // namespace sandpit::bt
