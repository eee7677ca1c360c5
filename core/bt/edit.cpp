#include "sandpit/core/bt/edit.hpp"

#include <algorithm>
#include <utility>

namespace sandpit::bt {
namespace {

Address parent_of(const Address& address) { return {address.begin(), address.end() - 1}; }

}  // namespace

const Node* node_at(const Node& root, const Address& address) {
  const Node* node = &root;
  for (const int child : address) {
    if (child < 0 || child >= std::ssize(node->children)) return nullptr;
    node = &node->children[child];
  }
  return node;
}

Node* node_at(Node& root, const Address& address) {
  return const_cast<Node*>(node_at(std::as_const(root), address));
}

std::string path_below(const Node& root, const Address& address) {
  std::string path;
  const Node* node = &root;
  for (const int child : address) {
    path += "/" + child_steps(*node)[child];
    node = &node->children[child];
  }
  return path;
}

bool is_within(const Address& inner, const Address& outer) {
  return inner.size() >= outer.size() && std::equal(outer.begin(), outer.end(), inner.begin());
}

Selection outermost(const Node& root, Selection selection) {
  std::ranges::sort(selection);
  Selection kept;
  for (Address& address : selection) {
    if (node_at(root, address) != nullptr && (kept.empty() || !is_within(address, kept.back())))
      kept.push_back(std::move(address));
  }
  return kept;
}

Node new_node(const NodeType& type) {
  Node node;
  change_type(node, type);
  return node;
}

void change_type(Node& node, const NodeType& type) {
  Value::Object params;
  for (const ParamSpec& spec : type.params) {
    const Value* old = node.param(spec.name);
    if (old != nullptr || spec.required)
      params.emplace_back(spec.name, old != nullptr ? *old : spec.default_value);
  }
  node.type = type.name;
  node.params = std::move(params);
}

std::vector<Node> copy_nodes(const Node& root, const Selection& selection) {
  std::vector<Node> copies;
  for (const Address& address : outermost(root, selection)) copies.push_back(*node_at(root, address));
  return copies;
}

void remove_nodes(Node& root, const Selection& selection) {
  const Selection targets = outermost(root, selection);
  for (std::size_t i = targets.size(); i-- > 0;) {  // From the last, so that the others keep their addresses.
    if (targets[i].empty()) {
      root = {"Sequence"};
      continue;
    }
    std::vector<Node>& siblings = node_at(root, parent_of(targets[i]))->children;
    siblings.erase(siblings.begin() + targets[i].back());
  }
}

Selection insert_nodes(Node& root, const Address& parent, int index, const std::vector<Node>& nodes) {
  std::vector<Node>& children = node_at(root, parent)->children;
  index = std::clamp(index, 0, static_cast<int>(children.size()));
  children.insert(children.begin() + index, nodes.begin(), nodes.end());
  Selection placed(nodes.size(), parent);
  for (Address& address : placed) address.push_back(index++);
  return placed;
}

Selection move_nodes(Node& root, const Selection& selection, Address parent, int index) {
  Selection moved = outermost(root, selection);
  if (std::ranges::any_of(moved, [&parent](const Address& address) { return is_within(parent, address); }))
    return moved;
  const std::vector<Node> nodes = copy_nodes(root, moved);
  // Taking nodes out shifts the later siblings of each, and the target may be one of those, or lie under one.
  Address target = std::move(parent);
  target.push_back(index);
  for (std::size_t i = moved.size(); i-- > 0;) {
    const std::size_t level = moved[i].size() - 1;
    if (level < target.size() && is_within(target, parent_of(moved[i])) && moved[i].back() < target[level])
      --target[level];
  }
  remove_nodes(root, moved);
  return insert_nodes(root, parent_of(target), target.back(), nodes);
}

void wrap_node(Node& node, const NodeType& type) {
  Node wrapper = new_node(type);
  wrapper.children.push_back(std::move(node));
  node = std::move(wrapper);
}

std::string extract_subtree(Source& source, std::string_view subtree, const Address& address) {
  Node& node = *node_at(*source.root_of(subtree), address);
  std::string name = node.label();
  for (int number = 2; name.empty() || name == "root" || source.root_of(name) != nullptr; ++number)
    name = cat(node.label(), " ", number);
  Node extracted =
      std::exchange(node, {std::string(subtree_type), name, {{"autoremap", true}, {"tree", name}}});
  source.subtrees.push_back({name, std::move(extracted)});
  return name;
}

}  // namespace sandpit::bt
