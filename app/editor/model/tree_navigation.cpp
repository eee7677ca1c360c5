#include "app/editor/model/tree_navigation.hpp"

#include <algorithm>

#include "sandpit/core/base/params.hpp"

namespace sandpit::app::editor {
namespace {

using NodeTest = std::function<bool(const bt::Node&)>;

void collect(const bt::Node& node, bt::Address& address, const NodeTest& is_wanted, bt::Selection& found) {
  if (is_wanted(node)) found.push_back(address);
  for (int i = 0; i < std::ssize(node.children); ++i) {
    address.push_back(i);
    collect(node.children[i], address, is_wanted, found);
    address.pop_back();
  }
}

bt::Selection addresses_in(const bt::Node& root, const NodeTest& is_wanted) {
  bt::Selection found;
  bt::Address address;
  collect(root, address, is_wanted, found);
  return found;
}

/// Goes through the subtrees after the one that is shown, and round to that one again.
bool reveal_in_any_subtree(TreeEditing& editing, const NodeTest& is_wanted) {
  Names parts = names_of(editing.source()->subtrees);
  parts.insert(parts.begin(), "");
  const std::size_t here = index_of_name("subtree", editing.subtree, parts);
  for (std::size_t i = 1; i <= parts.size(); ++i) {
    const std::string& part = parts[(here + i) % parts.size()];
    const bt::Selection found = addresses_in(*editing.source()->root_of(part), is_wanted);
    if (found.empty()) continue;
    editing.show(editing.tree, part);
    reveal(editing, found.front());
    return true;
  }
  return false;
}

/// As `bt::move_nodes` takes it.
struct Destination {
  bt::Address parent;
  int index = 0;
};

std::optional<Destination> destination_of(const TreeEditing& editing, const bt::Selection& moved,
                                          Shift shift) {
  const bt::Address parent(moved.front().begin(), moved.front().end() - 1);
  const std::vector<bt::Node>& siblings = bt::node_at(editing.root(), parent)->children;
  const int first = moved.front().back();
  if (shift == Shift::up) return first > 0 ? std::optional(Destination{parent, first - 1}) : std::nullopt;
  if (shift == Shift::down) {
    const int last = bt::is_within(moved.back(), parent) ? moved.back()[parent.size()] : first;
    return last + 1 < std::ssize(siblings) ? std::optional(Destination{parent, last + 2}) : std::nullopt;
  }
  if (shift == Shift::out_of_parent) {
    if (parent.empty()) return std::nullopt;
    return Destination{{parent.begin(), parent.end() - 1}, parent.back() + 1};
  }
  if (first == 0) return std::nullopt;
  const bt::Node& previous = siblings[first - 1];
  if (!bt::takes_children(bt::kind_of(previous, *editing.source(), editing.library()))) return std::nullopt;
  Destination inside{parent, static_cast<int>(previous.children.size())};
  inside.parent.push_back(first - 1);
  return inside;
}

}  // namespace

bool matches(const bt::Node& node, const std::string& search) {
  if (search.empty()) return false;
  const auto in_value = [&search](const auto& param) {
    return contains_ignoring_case(plain_text(param.second), search);
  };
  return contains_ignoring_case(node.type, search) || contains_ignoring_case(node.name, search) ||
         std::ranges::any_of(node.params, in_value);
}

void reveal(TreeEditing& editing, const bt::Address& address) {
  editing.selection = {address};
  for (bt::Address above = editing.selection.front(); !above.empty();) {
    above.pop_back();
    editing.folded.erase(editing.key_of(above));
  }
  editing.is_inspected = true;
  ++editing.reveals;
}

void reveal_step(TreeEditing& editing, int step) {
  const std::vector<const bt::Node*>& origins = editing.compiled().origins;
  if (step < 0 || step >= std::ssize(origins)) return;
  reveal_in_any_subtree(editing, [wanted = origins[step]](const bt::Node& node) { return &node == wanted; });
}

bool find_next(TreeEditing& editing, const std::string& search) {
  const auto is_match = [&search](const bt::Node& node) { return matches(node, search); };
  const bt::Selection here = addresses_in(editing.root(), is_match);
  const auto next =
      editing.selection.empty() ? here.begin() : std::ranges::upper_bound(here, editing.selection[0]);
  if (next == here.end()) return reveal_in_any_subtree(editing, is_match);
  reveal(editing, *next);
  return true;
}

void select_row(TreeEditing& editing, int rows, bool extends) {
  const std::shared_ptr<const TreeRows> shown = editing.rows();
  const int from = editing.selection.empty() ? -1 : shown->index_of(editing.selection.back());
  const int to = from < 0 ? 0 : std::clamp(from + rows, 0, static_cast<int>(shown->rows.size()) - 1);
  const bt::Address& address = shown->rows[to].address;
  bt::Selection& selection = editing.selection;
  if (!extends) selection.clear();
  const bool goes_back = selection.size() > 1 && selection[selection.size() - 2] == address;
  if (goes_back) selection.pop_back();
  std::erase(selection, address);
  selection.push_back(address);
  editing.is_inspected = true;
  ++editing.reveals;
}

void select_parent(TreeEditing& editing) {
  if (!editing.selection.empty() && !editing.selection.back().empty())
    return reveal(editing, {editing.selection.back().begin(), editing.selection.back().end() - 1});
  if (editing.subtree.empty()) return;
  const Value left = editing.subtree;
  reveal_in_any_subtree(editing, [&left](const bt::Node& node) {
    return node.type == bt::subtree_type && node.param("tree") != nullptr && *node.param("tree") == left;
  });
}

void toggle_fold(TreeEditing& editing, const bt::Address& address) {
  if (bt::node_at(editing.root(), address)->children.empty()) return;
  const std::string key = editing.key_of(address);
  const bool was_folded = editing.folded.erase(key) > 0;
  if (!was_folded) editing.folded.insert(key);
}

bool open_subtree(TreeEditing& editing, const bt::Address& address) {
  const bt::Node& node = *bt::node_at(editing.root(), address);
  const Value* name = node.type == bt::subtree_type ? node.param("tree") : nullptr;
  if (name == nullptr || !name->is_text() || editing.source()->root_of(name->as_text()) == nullptr)
    return false;
  editing.show(editing.tree, name->as_text());
  return true;
}

void shift_selection(TreeEditing& editing, Shift shift) {
  const bt::Selection moved = bt::outermost(editing.root(), editing.selection);
  if (moved.empty() || moved.front().empty()) return;
  const std::optional<Destination> to = destination_of(editing, moved, shift);
  if (!to) return;
  editing.folded.erase(editing.key_of(to->parent));
  editing.edit([&](bt::Source&, bt::Node& root) {
    editing.selection = bt::move_nodes(root, moved, to->parent, to->index);
  });
  ++editing.reveals;
}

}  // namespace sandpit::app::editor
