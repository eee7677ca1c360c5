#include "app/editor/model/tree_editing.hpp"

#include <utility>

#include "app/base/log.hpp"
#include "app/editor/model/workspace.hpp"
#include "sandpit/core/bt/machine_chart.hpp"
#include "sandpit/core/sim/brains.hpp"

namespace sandpit::app::editor {
namespace {

/// A shared key belongs to no one tree.
auto is_at(const std::string& tree, const std::string& target, bt::Breakpoint::On on) {
  return [&tree, &target, on](const bt::Breakpoint& point) {
    return point.on == on && point.target == target && (point.tree == tree || target.starts_with('$'));
  };
}

/// Whether each address in `old` means the same node in `newer`.
bool has_same_places(const bt::Node& old, const bt::Node& newer) {
  if (old.type != newer.type || old.children.size() > newer.children.size()) return false;
  for (std::size_t i = 0; i < old.children.size(); ++i) {
    if (!has_same_places(old.children[i], newer.children[i])) return false;
    // A name that is now another child's shows that two of one type have changed places.
    const std::string& name = old.children[i].name;
    const auto bearers = [&name](const bt::Node& parent) {
      return std::ranges::count(parent.children, name, &bt::Node::name);
    };
    if (name != newer.children[i].name && bearers(newer) >= bearers(old)) return false;
  }
  return true;
}

}  // namespace

const sim::Event* TreeEditing::newer_edit(const std::string& tree_name) const {
  for (const auto& edit : work_.frame->newer_code) {
    if (edit->spec->name == sim::SetTree::name &&
        edit->field(sim::SetTree::subject_field) == Value(tree_name))
      return edit->field("tree").is_null() ? nullptr : edit.get();
  }
  return nullptr;
}

std::shared_ptr<const bt::Source> TreeEditing::newest_source() const {
  if (pending_) return pending_;
  const sim::Event* edit = newer_edit(name());
  if (edit == nullptr) return compiled().source;
  Warnings already_given;
  return std::make_shared<const bt::Source>(bt::Source::from_value(edit->field("tree"), already_given));
}

void TreeEditing::send(const std::string& tree_name, const bt::Source& source,
                       sim::History::Gesture gesture) {
  work_.edit(
      sim::command(sim::SetTree::name, {{"name", tree_name}, {"tree", source.to_value()}, {"draft", true}}),
      gesture);
  if (!work_.frame || tree_name != name()) return;
  pending_ = std::make_shared<const bt::Source>(source);
  if (pending_->root_of(subtree) == nullptr) subtree.clear();
}

const Names& TreeEditing::names() const { return work_.frame->world->forest()->names; }
const bt::Tree& TreeEditing::compiled() const { return work_.frame->world->forest()->trees[tree]; }
const bt::Library& TreeEditing::library() const { return *work_.declared().nodes; }

std::shared_ptr<const TreeRows> TreeEditing::rows() const {
  if (shown_.rows && shown_.rows->source == source() && shown_.subtree == subtree && shown_.folded == folded)
    return shown_.rows;
  const auto is_folded = [this](const std::string& path) { return folded.contains(name() + path); };
  shown_ = {std::make_shared<const TreeRows>(TreeRows::of(source(), subtree, &compiled(), is_folded)),
            subtree, folded};
  return shown_.rows;
}

const bt::Mind* TreeEditing::mind() const {
  const bt::Mind* selected =
      work_.selection ? work_.frame->world->population()->find(work_.selection->agent) : nullptr;
  return selected != nullptr && selected->tree == tree ? selected : nullptr;
}

std::optional<bt::MindView> TreeEditing::mind_view() const {
  if (mind() == nullptr) return std::nullopt;
  const Frame& frame = *work_.frame;
  const auto name_of = [&frame](int agent) {
    const auto thing = std::ranges::find(frame.things, agent, &sim::Thing::agent);
    return thing != frame.things.end() ? thing->name : "";
  };
  return bt::MindView{compiled(), *mind(), frame.world->forest()->shared_keys,
                      frame.world->population()->shared, name_of};
}

void TreeEditing::show(int tree_index, const std::string& subtree_name) {
  if (tree_index != tree) pending_.reset();
  if (tree_index != tree || subtree_name != subtree) selection.clear();
  tree = tree_index;
  shown_name_ = name();
  subtree = subtree_name;
  if (mind() != nullptr) return;
  const auto& minds = work_.frame->world->population()->minds();
  if (const auto first = std::ranges::find(minds, tree, &bt::Mind::tree); first != minds.end())
    work_.selection = {{}, first->agent};
}

void TreeEditing::follow_names(bool frame_is_current) {
  const auto index_of = [this](const std::string& wanted) {
    return static_cast<int>(std::ranges::find(names(), wanted) - names().begin());
  };
  tree = index_of(shown_name_);
  if (tree == std::ssize(names())) show(0);
  if (index_of(awaited_name_) < std::ssize(names())) {
    show(index_of(std::exchange(awaited_name_, {})));
    selection = {{}};
  }
  if (frame_is_current) awaited_name_.clear();
}

void TreeEditing::refresh(bool frame_is_current) {
  const Frame& frame = *work_.frame;
  if (frame_is_current) pending_.reset();
  follow_names(frame_is_current);
  if (!followed_) show(tree);
  if (std::exchange(hits_seen_, frame.hit_count) != frame.hit_count && frame.hit.agent >= 0)
    work_.selection = {{}, frame.hit.agent};
  const bt::Mind* selected =
      work_.selection ? frame.world->population()->find(work_.selection->agent) : nullptr;
  const std::pair now = selected != nullptr ? std::pair(selected->agent, selected->tree) : std::pair(-1, -1);
  if (std::exchange(followed_, now) != now && selected != nullptr && selected->tree != tree)
    show(selected->tree);
  if (source()->root_of(subtree) == nullptr) subtree.clear();
  std::erase_if(selection,
                [this](const bt::Address& address) { return bt::node_at(root(), address) == nullptr; });
  if (selection != seen_selection_) is_inspected = !selection.empty();
  seen_selection_ = selection;
}

void TreeEditing::replace(const std::string& tree_name, const bt::Source& source) {
  const Names known = work_.frame ? names() : names_of(work_.info.trees);
  if (const auto found = std::ranges::find(known, tree_name); found != known.end()) {
    tree = static_cast<int>(found - known.begin());
    shown_name_ = tree_name;
  } else {
    awaited_name_ = tree_name;
  }
  subtree.clear();
  selection.clear();
  ++replacements;
  send(tree_name, source);
  work_.unlink_tree(tree_name);
}

int TreeEditing::step_of(const bt::Node& node) const {
  TreeRow row{&node};
  const std::vector<const bt::Node*>& origins = compiled().origins;
  for (int step = 0; step < std::ssize(origins); ++step) {
    if (origins[step] == &node) row.steps.push_back(step);
  }
  return row.liveliest_step(*mind());
}

void TreeEditing::edit(const std::function<void(bt::Source&, bt::Node&)>& change,
                       sim::History::Gesture gesture) {
  const std::shared_ptr<const bt::Source> newest = newest_source();
  const bt::Node* newest_root = newest->root_of(subtree);
  if (is_outdated() && (newest_root == nullptr || !has_same_places(root(), *newest_root))) {
    selection.clear();
    send(name(), *newest);
    return log::warning(
        "This tree was rearranged at a later tick, so your change did not fit it. The newest version is now "
        "here: make the change again.");
  }
  bt::Source changed = *newest;
  const auto make_it = [&] {
    change(changed, *changed.root_of(subtree));
    if (bt::Node* root = changed.root_of(subtree)) bt::follow_renamed_states(*newest_root, *root);
  };
  std::map<std::string, std::string> paths;
  const bool has_breakpoints =
      !work_.frame->marks.breakpoints.empty() || !work_.session.is_current(*work_.frame);
  if (has_breakpoints) {
    paths = bt::paths_after(changed, make_it);
  } else {
    make_it();
  }
  if (changed == *newest) return;
  send(name(), changed, gesture);
  if (has_breakpoints)
    work_.session.post([tree_name = name(), paths = std::move(paths)](Engine& engine) {
      engine.move_breakpoints(tree_name, paths);
    });
}

void TreeEditing::remove() {
  work_.edit(sim::command(sim::SetTree::name, {{"name", name()}, {"tree", Value()}}));
  work_.unlink_tree(name());
}

void TreeEditing::add(const std::vector<bt::Node>& nodes) {
  bt::Address parent = selection.empty() ? bt::Address() : selection.back();
  const std::shared_ptr<const bt::Source> newest = newest_source();
  const bt::Node* newest_root = newest->root_of(subtree);
  const bt::Node* counterpart = newest_root != nullptr ? bt::node_at(*newest_root, parent) : nullptr;
  const bt::Node& chosen = counterpart != nullptr ? *counterpart : *bt::node_at(root(), parent);
  const bool is_root = parent.empty();
  const bt::Model::Kind kind = bt::kind_of(chosen, *newest, library());
  const bt::NodeType* type = chosen.placeholder.empty() ? library().find(chosen) : nullptr;
  const int most_children = kind == bt::Model::Kind::decorator ? 1
                            : kind != bt::Model::Kind::control ? 0
                            : type != nullptr                  ? type->most_children
                                                               : bt::max_nodes;
  const bool has_room = std::ssize(chosen.children) < most_children;
  int index = static_cast<int>(chosen.children.size());
  if (!has_room && !parent.empty()) {
    index = parent.back() + 1;
    parent.pop_back();
  }
  folded.erase(key_of(parent));
  edit([&](bt::Source&, bt::Node& top) {
    if (!has_room && is_root) {  // The root has no siblings, so it gets a parent.
      bt::wrap_node(top, *library().find("Sequence"));
      index = 1;
    }
    selection = bt::insert_nodes(top, parent, index, nodes);
  });
}

bool TreeEditing::has_breakpoint(const std::string& target, bt::Breakpoint::On on) const {
  return std::ranges::any_of(work_.frame->marks.breakpoints, is_at(name(), target, on));
}

void TreeEditing::toggle_breakpoint(const std::string& target, bt::Breakpoint::On on) {
  std::vector<bt::Breakpoint> all = work_.frame->marks.breakpoints;
  if (std::erase_if(all, is_at(name(), target, on)) == 0) all.push_back({name(), target, on});
  set_breakpoints(std::move(all));
}

void TreeEditing::set_breakpoints(std::vector<bt::Breakpoint> breakpoints) {
  work_.change_marks("breakpoint", [breakpoints = std::move(breakpoints)](sim::Marks& marks) {
    marks.breakpoints = breakpoints;
  });
}

}  // namespace sandpit::app::editor
