#include "app/editor/model/tree_desk.hpp"

#include <utility>

#include "app/editor/model/workspace.hpp"

namespace sandpit::app::editor {
namespace {

/// A shared key belongs to no one tree.
auto is_at(const std::string& tree, const std::string& target, bt::Breakpoint::On on) {
  return [&tree, &target, on](const bt::Breakpoint& point) {
    return point.on == on && point.target == target && (point.tree == tree || target.starts_with('$'));
  };
}

}  // namespace

const Names& TreeDesk::names() const { return work_.frame->world->forest()->names; }
const bt::Tree& TreeDesk::compiled() const { return work_.frame->world->forest()->trees[tree]; }
const bt::Library& TreeDesk::library() const { return *work_.info.nodes; }

const bt::Mind* TreeDesk::mind() const {
  const bt::Mind* selected =
      work_.selection ? work_.frame->world->population()->find(work_.selection->agent) : nullptr;
  return selected != nullptr && selected->tree == tree ? selected : nullptr;
}

void TreeDesk::show(int tree_index, const std::string& subtree_name) {
  if (tree_index != tree) pending_.reset();
  if (tree_index != tree || subtree_name != subtree) selection.clear();
  tree = tree_index;
  subtree = subtree_name;
  if (mind() != nullptr) return;
  const auto& minds = work_.frame->world->population()->minds();
  if (const auto first = std::ranges::find(minds, tree, &bt::Mind::tree); first != minds.end())
    work_.selection = {{}, first->agent};
}

void TreeDesk::refresh(bool frame_is_current) {
  const Frame& frame = *work_.frame;
  if (frame_is_current) pending_.reset();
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
}

void TreeDesk::replace(const std::string& tree_name, const bt::Source& source) {
  tree = static_cast<int>(index_of_name("tree", tree_name, names_of(work_.info.trees)));
  subtree.clear();
  selection.clear();
  pending_ = std::make_shared<const bt::Source>(source);
  work_.edit(sim::command("tree", {{"name", tree_name}, {"tree", source.to_value()}, {"draft", true}}));
}

void TreeDesk::edit(const std::function<void(bt::Source&, bt::Node&)>& change,
                    sim::History::Gesture gesture) {
  auto changed = std::make_shared<bt::Source>(*source());
  change(*changed, *changed->root_of(subtree));
  if (*changed == *source()) return;
  work_.edit(sim::command("tree", {{"name", name()}, {"tree", changed->to_value()}, {"draft", true}}),
             gesture);
  pending_ = std::move(changed);
  if (pending_->root_of(subtree) == nullptr) subtree.clear();
}

void TreeDesk::add(const std::vector<bt::Node>& nodes) {
  bt::Address parent = selection.empty() ? bt::Address() : selection.back();
  const bt::Node& chosen = *bt::node_at(root(), parent);
  const bt::NodeType* type = library().find(chosen);
  const bool has_room =
      type == nullptr || type->takes(chosen.children.size() + 1) ||
      (type->kind == bt::Kind::composite && std::ssize(chosen.children) < type->fewest_children);
  int index = static_cast<int>(chosen.children.size());
  if (!has_room && !parent.empty()) {
    index = parent.back() + 1;
    parent.pop_back();
  }
  folded.erase(key_of(parent));
  edit([&](bt::Source&, bt::Node& top) {
    if (!has_room && &chosen == &root()) {  // The root has no siblings, so it gets a parent.
      bt::wrap_node(top, *library().find("Sequence"));
      index = 1;
    }
    selection = bt::insert_nodes(top, parent, index, nodes);
  });
}

bool TreeDesk::has_breakpoint(const std::string& target, bt::Breakpoint::On on) const {
  return std::ranges::any_of(work_.frame->marks.breakpoints, is_at(name(), target, on));
}

void TreeDesk::toggle_breakpoint(const std::string& target, bt::Breakpoint::On on) {
  std::vector<bt::Breakpoint> all = work_.frame->marks.breakpoints;
  if (std::erase_if(all, is_at(name(), target, on)) == 0) all.push_back({name(), target, on});
  set_breakpoints(std::move(all));
}

void TreeDesk::set_breakpoints(std::vector<bt::Breakpoint> breakpoints) {
  work_.change_marks("breakpoint", [breakpoints = std::move(breakpoints)](sim::Marks& marks) {
    marks.breakpoints = breakpoints;
  });
}

}  // namespace sandpit::app::editor
