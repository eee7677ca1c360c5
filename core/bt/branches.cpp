#include "sandpit/core/bt/branches.hpp"

#include <algorithm>
#include <tuple>

#include "sandpit/core/bt/machine_chart.hpp"

namespace sandpit::bt {
namespace {

/// An active node, seen from one of its ancestors.
struct Descent {
  int step = no_step;
  int names = 0;
  int depth = 0;

  auto rank() const { return std::tuple(step != no_step, names, depth); }
};

bool failed_at_once(const NodeState& node) {
  return node.status == Status::failure && node.did(NodeState::entered, node.visited);
}

Descent descend(const Tree& tree, const Mind& mind, int step) {
  const NodeState& node = mind.nodes[step];
  // A state is current whatever comes of its body.
  const bool is_a_state = is_state(*tree.origins[step]);
  if (node.status == Status::idle || node.status == Status::skipped || (failed_at_once(node) && !is_a_state))
    return {};
  const int first = tree.steps[step].first_child;
  Descent best;
  bool has_running_child = false;
  bool was_best_ticked = false;
  for (int child = first; child < first + tree.steps[step].child_count; ++child) {
    if (mind.nodes[child].status != Status::running || is_transition(*tree.origins[child])) continue;
    // A WhileDoElse leaves its branch running, but does not tick it, while its condition runs.
    const bool was_ticked = mind.nodes[child].visited >= node.visited;
    const Descent found = descend(tree, mind, child);
    if (std::pair(was_ticked, found.rank()) < std::pair(was_best_ticked, best.rank())) continue;
    has_running_child = true;
    was_best_ticked = was_ticked;
    best = found;
  }
  if (!has_running_child) {
    const int ended = last_ended_child(tree, mind, step);
    best = ended == no_step ? Descent{step} : descend(tree, mind, ended);
  }
  if (best.step == no_step && is_a_state) best = {step};
  best.names += given_name(tree, step).empty() ? 0 : 1;
  ++best.depth;
  return best;
}

}  // namespace

std::string_view given_name(const Tree& tree, int step) {
  const Node& node = *tree.origins[step];
  if (!node.name.empty() && node.name != node.type) return node.name;
  const Value* subtree = node.type == subtree_type ? node.param("tree") : nullptr;
  return subtree != nullptr && subtree->is_text() ? std::string_view(subtree->as_text()) : std::string_view();
}

std::string_view label_of(const Tree& tree, int step) {
  const std::string_view name = given_name(tree, step);
  return name.empty() ? std::string_view(tree.origins[step]->type) : name;
}

std::vector<int> path_to(const Tree& tree, int step) {
  std::vector<int> path;
  for (; step != no_step; step = tree.parents[step]) path.push_back(step);
  std::ranges::reverse(path);
  return path;
}

int last_ended_child(const Tree& tree, const Mind& mind, int step) {
  const NodeState& parent = mind.nodes[step];
  const int first = tree.steps[step].first_child;
  int last = no_step;
  for (int child = first + tree.steps[step].child_count - 1; child >= first; --child) {
    const NodeState& node = mind.nodes[child];
    const bool has_ended = node.status == Status::success || node.status == Status::failure;
    if (!has_ended || node.visited != parent.visited || is_transition(*tree.origins[child])) continue;
    if (node.status == parent.status) return child;
    if (last == no_step) last = child;
  }
  return last;
}

int active_step(const Tree& tree, const Mind& mind) { return descend(tree, mind, 0).step; }

std::vector<int> branches_to(const Tree& tree, int step) {
  std::vector<int> branches;
  bool has_forked = false;
  for (const int one : path_to(tree, step)) {
    if (has_forked && !given_name(tree, one).empty()) branches.push_back(one);
    has_forked = has_forked || tree.steps[one].child_count > 1;
  }
  if (branches.empty() && step != no_step) branches.push_back(step);
  return branches;
}

}  // namespace sandpit::bt
