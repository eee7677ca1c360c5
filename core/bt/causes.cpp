#include "sandpit/core/bt/causes.hpp"

#include <algorithm>
#include <ranges>

#include "sandpit/core/bt/machine_causes.hpp"
#include "sandpit/core/bt/machine_chart.hpp"

namespace sandpit::bt {
namespace {

std::string fact_about(const MindView& view, const std::string& key, const Entry& entry) {
  const bool has_changed = entry.changed != 0;
  if (type_of(entry.value) == DatumType::any) return cat(key, has_changed ? " was unset" : " is not set");
  const std::string value = type_of(entry.value) == DatumType::agent ? "" : view.text_of(entry.value);
  if (value.empty()) return cat(key, has_changed ? " changed" : " is set");
  return cat(key, has_changed ? " became " : " is ", value);
}

/// Of the keys that the node tests, the one that changed last.
std::optional<Cause> key_cause(const MindView& view, int step) {
  const auto tested = view.tree.tested_keys.find(step);
  if (tested == view.tree.tested_keys.end()) return std::nullopt;
  const Slot slot = std::ranges::max(tested->second, {}, [&](Slot one) { return view.entry(one).changed; });
  const KeySpec& key = (slot.shared ? view.shared_keys : view.tree.keys)[slot.index_for(view.mind.team)];
  const std::string& name = key.name_in_subtree.empty() ? key.name : key.name_in_subtree;
  return Cause{fact_about(view, name, view.entry(slot)), step, view.entry(slot).changed};
}

/// The same, for a node whose keys are all that it goes by, as a Switch's are.
std::optional<Cause> deciding_key(const MindView& view, int step) {
  const NodeType* type = view.tree.steps[step].type;  // A recording's nodes have none.
  return type != nullptr && type->tests_keys ? key_cause(view, step) : std::nullopt;
}

/// A named branch that succeeds is its own explanation. Otherwise it is the child that ended it.
int deciding_step(const MindView& view, int step) {
  for (;;) {
    const bool is_named_success =
        view.mind.nodes[step].status == Status::success && !given_name(view.tree, step).empty();
    const int child = is_named_success ? no_step : last_ended_child(view.tree, view.mind, step);
    if (child == no_step) return step;
    step = child;
  }
}

const char* past_tense(const NodeState& node) {
  if (node.forced == Status::success) return "was forced to succeed";
  if (node.forced == Status::failure) return "was forced to fail";
  if ((node.flags & NodeState::erred) != 0) return "had an error";
  switch (node.status) {
    case Status::success: return "succeeded";
    case Status::failure: return "failed";
    case Status::skipped: return "was skipped";
    case Status::running: return "ran on";
    case Status::idle: break;
  }
  return "was halted";
}

bool has_result(const NodeState& node) {
  return node.status != Status::idle && node.status != Status::running;
}

/// The siblings before `step` that gave a result on its latest tick, nearest first.
std::vector<int> answers_before(const MindView& view, int step) {
  std::vector<int> answers;
  const int parent = view.tree.parents[step];
  if (parent == no_step) return answers;
  for (int other = step - 1; other >= view.tree.steps[parent].first_child; --other) {
    const NodeState& node = view.mind.nodes[other];
    const bool has_answered = has_result(node) && node.visited == view.mind.nodes[step].visited;
    // A transition that has not fired is no reason for being anywhere.
    if (has_answered && !is_transition(*view.tree.origins[other])) answers.push_back(other);
  }
  return answers;
}

bool is_question(const Tree& tree, int step) {
  const NodeType* type = tree.steps[step].type;
  return type != nullptr && type->is_condition;
}

/// For a choice that nothing has just brought about: the nearest thing on the way there that allows it.
Cause standing_cause(const MindView& view, const std::vector<int>& path) {
  const Stamp now = view.mind.nodes[0].visited;
  for (const int step : path | std::views::reverse) {
    if (const std::optional<Cause> key = deciding_key(view, step)) return *key;
    for (const int other : answers_before(view, step)) {
      const bool has_passed = view.mind.nodes[other].status == Status::success;
      if (has_passed && is_question(view.tree, deciding_step(view, other))) return outcome_of(view, other);
    }
  }
  for (const int step : path | std::views::reverse) {
    std::vector<int> failed = answers_before(view, step);
    std::erase_if(failed, [&view](int other) { return view.mind.nodes[other].status != Status::failure; });
    if (failed.size() == 1) return outcome_of(view, failed[0]);
    if (failed.size() > 1) return {cat("the ", failed.size(), " branches before it failed"), step, now};
  }
  return {};
}

/// Such as "failed, since CanSee failed".
Cause own_ending(const MindView& view, int step) {
  const std::string ending = past_tense(view.mind.nodes[step]);
  const Cause outcome = outcome_of(view, step);
  const bool says_no_more = outcome.text == cat(label_of(view.tree, step), " ", ending);
  return {says_no_more ? ending : cat(ending, ", since ", outcome.text), outcome.step};
}

int first_running_child(const MindView& view, int step) {
  const Tree::Step& parent = view.tree.steps[step];
  for (int child = parent.first_child; child < parent.first_child + parent.child_count; ++child) {
    if (view.mind.nodes[child].status == Status::running) return child;
  }
  return no_step;
}

/// What the parent itself says of its choice. Nothing if it is not of a type that does.
std::optional<Cause> parents_account(const MindView& view, int child) {
  const int parent = view.tree.parents[child];
  const NodeType* type = parent != no_step ? view.tree.steps[parent].type : nullptr;
  if (type == nullptr || type->why == nullptr) return std::nullopt;
  Cause cause = type->why(view.tree.steps[parent].instance, view, parent, child);
  return cause.text.empty() ? std::nullopt : std::optional(std::move(cause));
}

/// The end of a sentence on a parent that has run none of its children.
std::string refusal_of(const MindView& view, int parent, std::string_view name) {
  const NodeState& node = view.mind.nodes[parent];
  const bool ran_as_written = node.forced == Status::idle && node.did(NodeState::entered, node.visited);
  if (node.status == Status::running) return cat("holds ", name, " back");
  if (ran_as_written && view.tree.origins[parent]->type == "Cooldown")
    return cat("holds ", name, " back until its time has passed");
  // A recording need not keep the results of a parent's children.
  if (view.tree.steps[parent].type == nullptr) return cat("is not running either: it ", past_tense(node));
  return cat("does not try ", name, ", and itself ", own_ending(view, parent).text);
}

/// For a parent with no running child. These types are running only while a child is.
bool has_lost_child_to_edit(const MindView& view, int parent) {
  static const Names types{"Sequence", "Fallback", "ReactiveSequence", "ReactiveFallback"};
  const NodeType* type = view.tree.steps[parent].type;
  const NodeState& node = view.mind.nodes[parent];
  return type != nullptr && node.status == Status::running && node.forced == Status::idle &&
         std::ranges::count(types, type->name) > 0;
}

/// `parent` was ticked, and did not run `child`, which the sentence calls `name`.
Cause why_passed_over(const MindView& view, int parent, int child, std::string_view name) {
  if (const std::optional<Cause> in_machine = why_machine_passes_over(view, child)) return *in_machine;
  const std::string_view chooser = label_of(view.tree, parent);
  const int running = first_running_child(view, parent);
  const int ended = last_ended_child(view.tree, view.mind, parent);
  const bool ran_as_written = view.mind.nodes[parent].forced == Status::idle;
  if (const std::optional<Cause> own = ran_as_written ? parents_account(view, child) : std::nullopt)
    return {cat(chooser, " does not choose ", name, ", since ", own->text, "."), own->step};
  if (const std::optional<Cause> key = deciding_key(view, parent))
    return {cat(chooser, " does not choose ", name, ", since ", key->text, "."), parent};
  if (running != no_step) {
    const std::string_view runner = label_of(view.tree, running);
    const std::string busy = cat(chooser, " is running ", runner);
    if (running < child) return {cat(busy, ", and does not get to ", name, "."), running};
    if (!has_result(view.mind.nodes[child])) return {cat(busy, ", and has not tried ", name, "."), running};
    const Cause ending = own_ending(view, child);
    return {cat(busy, ", and does not go back to ", name, ". When last tried, that ", ending.text, "."),
            running};
  }
  if (has_lost_child_to_edit(view, parent))
    return {cat("An edit has interrupted ", chooser, ", which goes on in the next tick."), parent};
  if (ended == no_step) return {cat(chooser, " ", refusal_of(view, parent, name), "."), parent};
  const Cause outcome = outcome_of(view, ended);
  if (ended < child)
    return {cat(chooser, " does not get to ", name, ", since ", outcome.text, "."), outcome.step};
  return {cat(chooser, " did not try ", name, " on its latest tick, on which ", outcome.text, "."),
          outcome.step};
}

}  // namespace

Cause outcome_of(const MindView& view, int step) {
  const int decider = deciding_step(view, step);
  const NodeState& node = view.mind.nodes[decider];
  const bool ran_as_written = node.forced == Status::idle && (node.flags & NodeState::erred) == 0;
  const std::optional<Cause> key =
      node.status == Status::skipped ? key_cause(view, decider) : deciding_key(view, decider);
  if (key && ran_as_written) return *key;
  return {cat(label_of(view.tree, decider), " ", past_tense(node)), decider, node.visited};
}

Cause why_not_running(const MindView& view, int step) {
  const std::vector<NodeState>& nodes = view.mind.nodes;
  if (nodes[step].status == Status::running) return {"It is running."};
  if (nodes[0].visited == 0) return {"The tree has not run yet."};
  if (nodes[0].status == Status::idle) return {"The tree is halted."};
  if (const NodeType* type = view.tree.steps[step].type; type != nullptr && type->is_passive)
    return parents_account(view, step).value_or(Cause{"It is never ticked: its parent reads it."});
  const auto was_ticked = [&nodes](int one) {
    return nodes[one].visited == nodes[0].visited && nodes[one].status != Status::idle;
  };
  if (was_ticked(step)) {
    const Cause ending = own_ending(view, step);
    return {cat("On its tree's latest tick it ", ending.text, "."), ending.step};
  }
  int child = step;
  while (!was_ticked(view.tree.parents[child])) child = view.tree.parents[child];
  return why_passed_over(view, view.tree.parents[child], child,
                         child == step ? "it" : label_of(view.tree, child));
}

CauseFinder::CauseFinder(const MindView& view, std::vector<Status>& room)
    : view_(view),
      earlier_(room),
      last_tick_(view.mind.nodes[0].visited),
      has_carried_on_(view.mind.nodes[0].status != Status::idle) {
  if (room.size() < view.mind.nodes.size()) room.resize(view.mind.nodes.size());
}

std::optional<Cause> CauseFinder::fresh_key(int step) const {
  // A key that was written on the last tick may have been written after this node had read it.
  const std::optional<Cause> key = key_cause(view_, step);
  return key && has_carried_on_ && key->when >= last_tick_ ? key : std::nullopt;
}

std::optional<Cause> CauseFinder::changed_answer_before(int step) const {
  for (const int other : answers_before(view_, step)) {
    const NodeState& node = view_.mind.nodes[other];
    const bool was_asked_anew = node.did(NodeState::entered, node.visited);
    const bool has_changed =
        was_asked_anew && earlier_[other] != Status::idle && earlier_[other] != node.status;
    if (has_changed) return outcome_of(view_, other);
  }
  return std::nullopt;
}

Cause CauseFinder::cause_of(int active, int before) const {
  const std::vector<NodeState>& nodes = view_.mind.nodes;
  const Stamp now = nodes[0].visited;
  const std::vector<int> path = path_to(view_.tree, active);
  const std::vector<int> old_path = path_to(view_.tree, before);
  // The two ways part below one node, which has left one child for another.
  const auto [taken, left] = std::ranges::mismatch(path, old_path);
  const int chooser = taken == path.begin() ? no_step : taken[-1];
  const bool has_old_branch_ended = left != old_path.end() && has_result(nodes[*left]);

  for (const int step : std::ranges::subrange(taken, path.end())) {
    const int fired = is_state(*view_.tree.origins[step])
                          ? last_fired_transition(view_, view_.tree.parents[step])
                          : no_step;
    const bool is_news = fired != no_step && nodes[fired].visited >= (has_carried_on_ ? last_tick_ : now);
    if (is_news && target_of(*view_.tree.origins[fired]) == label_of(view_.tree, step))
      return why_fired(view_, fired);
  }
  if (has_old_branch_ended && nodes[*left].visited == now) return outcome_of(view_, *left);
  for (const int step : std::ranges::subrange(taken, path.end())) {
    if (const std::optional<Cause> own = parents_account(view_, step)) return {own->text, own->step, now};
  }
  const bool has_switched = chooser != no_step && left != old_path.end() && deciding_key(view_, chooser);
  if (has_switched) return *deciding_key(view_, chooser);
  for (const int step : std::ranges::subrange(taken, path.end())) {
    if (const std::optional<Cause> answer = changed_answer_before(step)) return *answer;
    if (const std::optional<Cause> key = fresh_key(step)) return *key;
  }
  // A branch whose precondition no longer holds, for one.
  if (const std::optional<Cause> key = left != old_path.end() ? fresh_key(*left) : std::nullopt) return *key;
  if (has_old_branch_ended) return outcome_of(view_, *left);
  // It has taken over although no answer changed, so a node on the way has let it through, as a Cooldown
  // does.
  for (const int step : std::ranges::subrange(taken, path.end())) {
    const bool is_gate =
        view_.tree.steps[step].type->remembers && view_.tree.steps[step].type->kind == Kind::decorator;
    const bool has_relented = has_carried_on_ && is_gate && nodes[step].did(NodeState::entered, now) &&
                              earlier_[step] == Status::failure;
    if (has_relented) return {cat(label_of(view_.tree, step), " let it start"), step, now};
  }
  if (Cause standing = standing_cause(view_, path); !standing.text.empty()) return standing;
  if (chooser == no_step) return {has_carried_on_ ? "its tree began again" : "its tree began", 0, now};
  return {cat(label_of(view_.tree, chooser), " started it"), chooser, now};
}

}  // namespace sandpit::bt
