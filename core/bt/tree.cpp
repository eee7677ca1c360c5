#include "sandpit/core/bt/tree.hpp"

#include <algorithm>

namespace sandpit::bt {
namespace {

/// Names may hold slashes, so each step is matched as a prefix.
const Node* descend(const Node& node, std::string_view rest) {
  if (rest.empty()) return &node;
  if (rest[0] != '/') return nullptr;
  const Names steps = child_steps(node);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (!rest.substr(1).starts_with(steps[i])) continue;
    if (const Node* found = descend(node.children[i], rest.substr(1 + steps[i].size()))) return found;
  }
  return nullptr;
}

}  // namespace

const Node* node_at(const Source& source, std::string_view path) {
  for (const Subtree& subtree : source.subtrees) {
    if (!path.starts_with(subtree.name)) continue;
    if (const Node* found = descend(subtree.root, path.substr(subtree.name.size()))) return found;
  }
  return path.starts_with("root") ? descend(source.root, path.substr(4)) : nullptr;
}

void Tree::find_parents() {
  parents.assign(steps.size(), -1);
  for (int step = 0; step < std::ssize(steps); ++step)
    std::fill_n(parents.begin() + steps[step].first_child, steps[step].child_count, step);
}

void Tree::require_sound() const {
  if (!problems.empty()) throw InputError(cat(problems[0].path, ": ", problems[0].message));
}

std::vector<int> Tree::steps_at(std::string_view path) const {
  const Node* node = node_at(*source, path);
  std::vector<int> found;
  for (int i = 0; i < std::ssize(origins); ++i) {
    if (origins[i] == node) found.push_back(i);
  }
  return found;
}

Forest::Forest(const Value& sources, const Library& library, Compile compile_tree)
    : shared_keys(library.shared_keys) {
  for (const auto& [name, source] : sources.as_object()) {
    Warnings already_given;
    names.push_back(name);
    trees.push_back(at_place(name, [&, &body = source] {
      return compile_tree(Source::from_value(body, already_given), library, shared_keys);
    }));
  }
}

}  // namespace sandpit::bt
