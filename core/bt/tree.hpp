#pragma once

#include <map>

#include "sandpit/core/bt/node_type.hpp"
#include "sandpit/core/bt/source.hpp"

namespace sandpit::bt {

struct Problem {
  const Node* node;  ///< In the tree's source.
  std::string path;
  std::string message;
};

/// What only a few nodes have.
struct Extras {
  /// In the order of `condition_names`.
  enum Script : std::uint8_t {
    failure_if,
    success_if,
    skip_if,
    as_long_as,
    on_success,
    on_failure,
    on_end,
    on_halted,
    script_count
  };
  static constexpr int disabled = -1;

  std::array<Expression, script_count> scripts;
  std::vector<int> places;     ///< The child in each, or `disabled`. Empty if the children are in their own.
  bool ends_disabled = false;  ///< Its last child as written is.
};

/// A tree that is ready to run: immutable, flat, and shared by every agent that uses it. Subtrees are
/// expanded in place, and every key is a slot. The library must outlive it.
struct Tree {
  struct Step {
    Status (*tick)(const void* node, Visit& visit);
    const void* instance;
    const NodeType* type;
    int first_child = 0;  ///< Children follow each other.
    int child_count = 0;
    int first_input = 0;  ///< Into `inputs`: the keys that must be set.
    int input_count = 0;
    const Extras* extras = nullptr;
  };

  std::shared_ptr<const Source> source;
  std::vector<Step> steps;           ///< The root is first.
  std::vector<const Node*> origins;  ///< For each step.
  std::vector<int> parents;          ///< For each step; -1 for the root.
  std::vector<Slot> inputs;
  /// By step, for those that have any: the keys that its preconditions read, and its own if it `tests_keys`.
  std::map<int, std::vector<Slot>> tested_keys;
  Keys keys;
  Names common_keys;  ///< The shared keys that it names, but for its own team's.
  std::vector<std::pair<int, const Sense*>> senses;  ///< The keys that are such.
  int (*team_of)(const Visit& visit) = nullptr;      ///< The library's, if it has "$team." keys.
  /// Only a draft has any. A node with a problem always fails, so that a tree can run while it is being
  /// edited.
  std::vector<Problem> problems;
  Warnings warnings;
  std::vector<std::shared_ptr<const void>> instances;
  bool has_clashing_keys = false;  ///< One of the problems is a key with two types.

  /// Null if that step has a problem, or is of another type.
  template <class T>
  const T* instance_at(int step) const {
    static const NodeType type = NodeType::of<T>();
    const bool is_such = steps[step].type != nullptr && steps[step].type->build == type.build;
    return is_such ? static_cast<const T*>(steps[step].instance) : nullptr;
  }
  /// Whether one of its `keys` is filled in for it, as "self.health" is.
  bool is_sense(const KeySpec& key) const {
    return std::ranges::any_of(senses, [&](const auto& sense) { return &keys[sense.first] == &key; });
  }
  /// Fills `parents` in, once the steps are complete.
  void find_parents();
  /// Throws InputError for the first problem.
  void require_sound() const;
  /// The steps made from the node at `path`: several if it is in a subtree that is used twice.
  std::vector<int> steps_at(std::string_view path) const;
};

/// What a node's `link` is given. Disabled children do not count.
class Children {
 public:
  Children(const Tree& tree, int parent) : tree_(tree), parent_(tree.steps[parent]) {}

  /// How many there are.
  int size() const { return parent_.child_count; }
  /// One of them, as it was written.
  const Node& node(int child) const { return *tree_.origins[parent_.first_child + child]; }
  /// Whether it was written as that type, even if it has a problem.
  template <class T>
  bool is(int child) const {
    return node(child).type == T::name && node(child).placeholder.empty();
  }
  /// Null if it has a problem, or is of another type.
  template <class T>
  const T* as(int child) const {
    return tree_.instance_at<T>(parent_.first_child + child);
  }

 private:
  const Tree& tree_;
  const Tree::Step& parent_;
};

/// Adds the shared keys ("{$key}") that it uses to `shared_keys`. Throws InputError, with the node's path,
/// for a problem such as an unknown type of node.
Tree compile(Source source, const Library& library, Keys& shared_keys);
/// The same for a tree that is being edited: it lists its problems, and throws InputError only past a limit.
Tree compile_draft(Source source, const Library& library, Keys& shared_keys);
/// A tree points into its library, so that cannot be a temporary.
Tree compile(Source source, const Library&& library, Keys& shared_keys) = delete;
Tree compile_draft(Source source, const Library&& library, Keys& shared_keys) = delete;

/// Trees that share one blackboard.
struct Forest {
  Names names;
  std::vector<Tree> trees;
  Keys shared_keys;

  /// From {name: tree}. Throws InputError, naming the tree, as `compile` does.
  Forest(const Value& sources, const Library& library) : Forest(sources, library, compile) {}
  Forest(const Value& sources, const Library&& library) = delete;
  /// The same with `compile_draft`.
  static Forest of_drafts(const Value& sources, const Library& library) {
    return {sources, library, compile_draft};
  }
  static Forest of_drafts(const Value& sources, const Library&& library) = delete;

  /// A tree's place in the forest. Throws InputError, listing the names, if there is none.
  int index_of(std::string_view name) const { return static_cast<int>(index_of_name("tree", name, names)); }

 private:
  using Compile = Tree (*)(Source, const Library&, Keys&);
  Forest(const Value& sources, const Library& library, Compile compile_tree);
};

/// Null if there is no node at that path.
const Node* node_at(const Source& source, std::string_view path);

}  // namespace sandpit::bt
