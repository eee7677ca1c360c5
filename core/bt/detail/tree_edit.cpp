#include "sandpit/core/bt/detail/tree_edit.hpp"

#include <map>

namespace sandpit::bt::detail {
namespace {

bool is_running(const Mind& mind, int step) { return mind.nodes[step].status == Status::running; }

/// The step in each of a node's places, with `no_step` for one that is disabled.
std::vector<int> steps_by_place(const Tree& tree, int step) {
  const Tree::Step& parent = tree.steps[step];
  if (parent.extras == nullptr || parent.extras->places.empty()) return children_of(tree, step);
  std::vector<int> steps;
  steps.reserve(parent.extras->places.size());
  for (const int child : parent.extras->places)
    steps.push_back(child == Extras::disabled ? no_step : parent.first_child + child);
  return steps;
}

/// Whether a node that is new can be put round a running one, as if it had just started that itself.
bool can_adopt(const NodeType& type) {
  if (type.exit != nullptr) return false;  // It would exit without having been entered.
  if (type.progress != Progress::by_role) return true;
  return type.enter == nullptr && (type.kind == Kind::decorator || type.name == subtree_type);
}

bool has_finished(Status status) { return status == Status::success || status == Status::failure; }

/// A subtree's keys are named after its SubTree node, whose path changes with its name and its siblings.
Keys with_later_names(const Keys& before, const Keys& after, const Matching& matching) {
  std::map<std::pair<int, std::string_view>, std::string_view> later_names;
  for (const KeySpec& key : after) later_names[{key.subtree_step, key.name_in_subtree}] = key.name;
  Keys renamed = before;
  for (KeySpec& key : renamed) {
    if (key.subtree_step == no_step) continue;
    const int owner = matching.successors[key.subtree_step];
    const auto found = later_names.find({owner, key.name_in_subtree});
    key.name = owner != no_step && found != later_names.end() ? found->second : "";
  }
  return renamed;
}

}  // namespace

TreeEdit::TreeEdit(const Tree& before, const Tree& after)
    : before_(before),
      after_(after),
      matching_(match_steps(before, after)),
      renamed_keys_(with_later_names(before.keys, after.keys, matching_)),
      stands_for_(after.steps.size(), no_step) {
  for (int old_step = 0; old_step < std::ssize(before.steps); ++old_step) {
    if (matching_.successors[old_step] != no_step) note_who_has_place_of(old_step);
  }
}

/// For a node that is in both versions. Its place is that of the outermost wrapper that was taken off it.
void TreeEdit::note_who_has_place_of(int old_step) {
  int outermost = old_step;
  int old_parent = before_.parents[old_step];
  while (old_parent != no_step && matching_.successors[old_parent] == no_step) {
    outermost = old_parent;
    old_parent = before_.parents[old_parent];
  }
  const int parent = old_parent == no_step ? no_step : matching_.successors[old_parent];
  const int holder = child_holding(parent, old_step);
  if (holder == no_step) return;
  const bool is_new_wrapper = matching_.predecessors[holder] == no_step && outermost == old_step;
  if (is_new_wrapper || holder == matching_.successors[old_step]) stands_for_[holder] = outermost;
}

TreeEdit::Survivors TreeEdit::halt_touched(Mind& mind, const Surroundings& surroundings) const {
  Survivors survivors(after_.steps.size());
  find_survivors(mind, 0, no_step, survivors);
  std::vector<bool> kept(before_.steps.size());
  for (std::size_t step = 0; step < survivors.size(); ++step) {
    if (!survivors[step]) continue;
    for (int old = matching_.predecessors[step]; old != no_step && !kept[old]; old = before_.parents[old])
      kept[old] = true;
  }
  halt_unless_kept(mind, 0, kept, surroundings);
  return survivors;
}

void TreeEdit::halt_unless_kept(Mind& mind, int old_step, const std::vector<bool>& kept,
                                const Surroundings& surroundings) const {
  if (!kept[old_step]) return halt(before_, mind, surroundings, old_step);
  for (const int child : children_of(before_, old_step)) halt_unless_kept(mind, child, kept, surroundings);
}

/// `old_ancestor` is the earlier step of the nearest survivor above that is not new.
bool TreeEdit::find_survivors(const Mind& mind, int step, int old_ancestor, Survivors& survivors) const {
  const int old_step = matching_.predecessors[step];
  if (old_step == no_step) {
    survivors[step] =
        can_adopt(*after_.steps[step].type) && find_surviving_children(mind, step, old_ancestor, survivors);
  } else if (is_running(mind, old_step) && can_leave_quietly(old_step, old_ancestor) &&
             keeps_roles(mind, old_step, step)) {
    survivors[step] = true;
    find_surviving_children(mind, step, old_step, survivors);
  }
  return survivors[step];
}

bool TreeEdit::find_surviving_children(const Mind& mind, int step, int old_ancestor,
                                       Survivors& survivors) const {
  const Progress progress = after_.steps[step].type->progress;
  const int old_step = matching_.predecessors[step];
  const std::vector<int> old_places =
      old_step != no_step ? steps_by_place(before_, old_step) : std::vector<int>();
  const std::vector<int> places = steps_by_place(after_, step);
  bool has_survivor = false;
  for (std::size_t place = 0; place < places.size(); ++place) {
    const int child = places[place];
    if (child == no_step) continue;
    bool has_room = true;
    if (progress == Progress::at_child && has_survivor) {
      // Only a PipelineSequence runs several, and then they were all its own.
      const int old_child = matching_.predecessors[child];
      has_room = old_step != no_step && old_child != no_step && before_.parents[old_child] == old_step;
    } else if (progress == Progress::by_role && old_step != no_step) {
      has_room =
          place < old_places.size() && old_places[place] != no_step && is_running(mind, old_places[place]);
    }
    if (has_room && find_survivors(mind, child, old_ancestor, survivors)) has_survivor = true;
  }
  return has_survivor;
}

/// Whether the node was below that ancestor, with none between them that has anything to do as it exits.
/// An exit halts all that is below it.
bool TreeEdit::can_leave_quietly(int old_step, int old_ancestor) const {
  for (int between = before_.parents[old_step]; between != old_ancestor; between = before_.parents[between]) {
    if (between == no_step || before_.steps[between].type->exit != nullptr) return false;
  }
  return true;
}

/// What a counter means is unknown for a type that goes by roles, so its running children must stay in place.
bool TreeEdit::keeps_roles(const Mind& mind, int old_step, int step) const {
  if (after_.steps[step].type->progress != Progress::by_role) return true;
  const std::vector<int> old_places = steps_by_place(before_, old_step);
  const std::vector<int> places = steps_by_place(after_, step);
  bool has_running_child = false;
  for (std::size_t place = 0; place < old_places.size(); ++place) {
    if (old_places[place] == no_step || !is_running(mind, old_places[place])) continue;
    has_running_child = true;
    if (place >= places.size()) return false;
    const int holder = child_holding(step, old_places[place]);
    if (holder != no_step && holder != places[place]) return false;
  }
  return has_running_child || places.size() >= old_places.size();
}

/// The child of `step` that the node of the earlier tree has become, or now lies below; or `no_step`.
int TreeEdit::child_holding(int step, int old_descendant) const {
  int holder = matching_.successors[old_descendant];
  while (holder != no_step && after_.parents[holder] != step) holder = after_.parents[holder];
  return holder;
}

/// For a node that goes by `Progress::at_child`, none of whose children runs on: its new counter.
int TreeEdit::resuming_child(const NodeState& state, int old_step, int step) const {
  const std::vector<int> old_children = children_of(before_, old_step);
  const int first = after_.steps[step].first_child;
  const int reached = std::min<int>(state.counter, std::ssize(old_children));
  const bool has_begun = reached > 0 || state.status == Status::running;
  if (has_begun && reached < std::ssize(old_children)) {
    if (const int same = child_holding(step, old_children[reached]); same != no_step) return same - first;
  }
  // Its child has gone, so it takes whatever now follows the last one that it had finished.
  for (int done = reached - 1; done >= 0; --done) {
    if (const int same = child_holding(step, old_children[done]); same != no_step) return same - first + 1;
  }
  return 0;
}

NodeState TreeEdit::carried_state(const Mind& mind, int step, const Survivors& survivors, Stamp now) const {
  const Tree::Step& node = after_.steps[step];
  const int old_step = matching_.predecessors[step];
  NodeState state;
  if (old_step != no_step) {
    state = mind.nodes[old_step];
    if (node.type->progress == Progress::at_child) state.counter = resuming_child(state, old_step, step);
  } else if (survivors[step]) {
    state = {.status = Status::running, .since = mind.time_at(now), .visited = now};
  }
  for (const int child : children_of(after_, step)) {
    if (!survivors[child]) continue;
    state.flags |= NodeState::child_ran;
    if (node.type->progress == Progress::at_child) state.counter = child - node.first_child;
  }
  if (survivors[step]) return state;

  // Its parent reads its status as the answer that it got from that place.
  const bool has_kept_place = stands_for_[step] == old_step;
  const Status answer = stands_for_[step] != no_step ? mind.nodes[stands_for_[step]].status : Status::idle;
  if (!has_kept_place || answer == Status::running) {
    state.status = has_finished(answer) ? answer : Status::idle;
    state.flags = stands_for_[step] != no_step ? mind.nodes[stands_for_[step]].flags & NodeState::tried : 0;
  }
  const bool has_lost_children =
      old_step != no_step && node.child_count < before_.steps[old_step].child_count;
  if (node.type->progress == Progress::by_role && has_lost_children) state.counter = 0;
  return state;
}

void TreeEdit::carry_over(Mind& mind, Survivors survivors, Stamp now) const {
  if (!is_running(mind, 0)) survivors.assign(after_.steps.size(), false);
  std::vector<NodeState> nodes;
  nodes.reserve(after_.steps.size());
  for (int step = 0; step < std::ssize(after_.steps); ++step)
    nodes.push_back(carried_state(mind, step, survivors, now));
  mind.nodes = std::move(nodes);
  mind.board = carried_over(mind.board, renamed_keys_, after_.keys);
  std::erase_if(mind.data, [this](const NodeData& data) {
    const int step = matching_.successors[data.step];
    return step == no_step || *before_.origins[data.step] != *after_.origins[step];
  });
  for (NodeData& data : mind.data) {
    data.step = matching_.successors[data.step];
    data.cache = {};  // It may point into the earlier tree.
  }
  std::ranges::sort(mind.data, {}, &NodeData::step);
  if (mind.leaf != no_step) mind.leaf = matching_.successors[mind.leaf];
  for (auto& [step, message] : mind.errors) step = matching_.successors[step];
  std::erase_if(mind.errors, [](const auto& error) { return error.first == no_step; });
}

}  // namespace sandpit::bt::detail
