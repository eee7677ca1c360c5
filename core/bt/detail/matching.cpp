#include "sandpit/core/bt/detail/matching.hpp"

#include <deque>
#include <numeric>
#include <unordered_map>

#include "sandpit/core/base/hash.hpp"

namespace sandpit::bt::detail {
namespace {

using Steps = std::vector<int>;

std::uint64_t hash_text(std::string_view text, std::uint64_t seed) {
  return hash_bytes(text.data(), text.size(), seed);
}

/// What two nodes may have in common, each as a hash that includes the type.
struct Traits {
  std::uint64_t branch;  ///< The node and all that is below it.
  std::uint64_t name;
  std::uint64_t children;
  std::uint64_t first_child;
  std::uint64_t last_child;
  std::uint64_t settings;  ///< Its name, parameters and scripts.
  std::uint64_t type;
};
using Trait = std::uint64_t Traits::*;
constexpr std::uint64_t no_trait = 0;  ///< Such as the name of a node that has none. It matches nothing.

std::uint64_t hash_value(const Value& value, std::uint64_t hash) {
  if (value.is_object()) {
    for (const auto& [key, member] : value.as_object()) hash = hash_value(member, hash_text(key, hash));
    return hash;
  }
  if (value.is_array()) {
    for (const Value& item : value.as_array()) hash = hash_value(item, hash);
    return hash;
  }
  return hash_text(plain_text(value), hash);
}

/// A SubTree that now runs another subtree is another node. One whose subtree has been renamed is not, and
/// then the other version has no subtree of that name.
std::string_view lasting_subtree_of(const Node& node, const Tree& other) {
  const Value* name = node.type == subtree_type ? node.param("tree") : nullptr;
  const bool lasts = name != nullptr && name->is_text() && other.source->root_of(name->as_text()) != nullptr;
  return lasts ? std::string_view(name->as_text()) : "";
}

std::vector<Traits> traits_of(const Tree& tree, const Tree& other) {
  std::vector<Traits> all(tree.steps.size());
  // Backwards, because children come after their parent.
  for (std::size_t step = all.size(); step-- > 0;) {
    const Node& node = *tree.origins[step];
    const Steps children = children_of(tree, static_cast<int>(step));
    Traits& traits = all[step];
    // By name, since each version of a script makes its types anew. A placeholder has two types.
    traits.type = hash_text(node.type, hash_text(tree.steps[step].type->name, 0));
    traits.type = hash_text(lasting_subtree_of(node, other), traits.type);
    traits.name = node.name.empty() ? no_trait : hash_text(node.name, traits.type);
    traits.settings = hash_value(node.conditions, hash_value(node.params, hash_text(node.name, traits.type)));
    if (!children.empty()) {
      traits.children = traits.type;
      for (const int child : children) traits.children = hash_combine(traits.children, all[child].branch);
      traits.first_child = hash_combine(traits.type, all[children.front()].branch);
      traits.last_child = hash_combine(traits.type, all[children.back()].branch);
    }
    traits.branch = hash_combine(traits.settings, traits.children);
  }
  return all;
}

class Matcher {
 public:
  Matcher(const Tree& before, const Tree& after)
      : before_(before),
        after_(after),
        old_traits_(traits_of(before, after)),
        new_traits_(traits_of(after, before)),
        matching_{Steps(before.steps.size(), no_step), Steps(after.steps.size(), no_step)} {}

  Matching run() {
    match_siblings({0}, {0});
    // What is left has been moved to another parent, or else removed or added.
    match_by(&Traits::branch, all_steps(before_), all_steps(after_));
    for (const Trait trait : {&Traits::name, &Traits::settings})
      match_by(trait, old_steps_outside_dropped_subtrees(), all_steps(after_));
    return std::move(matching_);
  }

 private:
  static Steps all_steps(const Tree& tree) {
    Steps steps(tree.steps.size());
    std::iota(steps.begin(), steps.end(), 0);
    return steps;
  }

  /// Those inside must not be taken for the nodes of another subtree that merely resemble them.
  Steps old_steps_outside_dropped_subtrees() const {
    Steps steps{0};
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const bool is_dropped = before_.origins[steps[i]]->type == subtree_type && is_old_free(steps[i]);
      if (!is_dropped) std::ranges::copy(children_of(before_, steps[i]), std::back_inserter(steps));
    }
    return steps;
  }

  bool is_old_free(int step) const { return matching_.successors[step] == no_step; }
  bool is_new_free(int step) const { return matching_.predecessors[step] == no_step; }

  void match(int old_step, int new_step) {
    matching_.successors[old_step] = new_step;
    matching_.predecessors[new_step] = old_step;
    match_siblings(children_of(before_, old_step), children_of(after_, new_step));
  }

  /// Of several that are alike, the first goes with the first.
  void match_by(Trait trait, const Steps& olds, const Steps& news) {
    std::unordered_map<std::uint64_t, std::deque<int>> waiting;
    for (const int step : olds) {
      if (is_old_free(step) && old_traits_[step].*trait != no_trait)
        waiting[old_traits_[step].*trait].push_back(step);
    }
    for (const int step : news) {
      const auto alike = waiting.find(new_traits_[step].*trait);
      if (alike == waiting.end() || !is_new_free(step)) continue;
      std::deque<int>& queue = alike->second;
      while (!queue.empty() && !is_old_free(queue.front())) queue.pop_front();
      if (!queue.empty()) match(queue.front(), step);
    }
  }

  /// An edit seldom reaches both ends of a list. Taking those first keeps equal siblings in their places.
  void match_unchanged_ends(const Steps& olds, const Steps& news) {
    const auto are_same = [this](int old_step, int new_step) {
      return is_old_free(old_step) && is_new_free(new_step) &&
             old_traits_[old_step].branch == new_traits_[new_step].branch;
    };
    const std::size_t shorter = std::min(olds.size(), news.size());
    for (std::size_t i = 0; i < shorter && are_same(olds[i], news[i]); ++i) match(olds[i], news[i]);
    for (std::size_t i = 0; i < shorter && are_same(olds.rbegin()[i], news.rbegin()[i]); ++i)
      match(olds.rbegin()[i], news.rbegin()[i]);
  }

  /// Of those that are not matched yet, the children that are of their parent's type.
  static Steps children_like_parent(const Tree& tree, const std::vector<Traits>& traits, const Steps& parents,
                                    const Steps& partners) {
    Steps found;
    for (const int parent : parents) {
      if (partners[parent] != no_step) continue;
      for (const int child : children_of(tree, parent)) {
        if (traits[child].type == traits[parent].type) found.push_back(child);
      }
    }
    return found;
  }

  void match_siblings(const Steps& olds, const Steps& news) {
    if (olds.empty() || news.empty()) return;
    match_unchanged_ends(olds, news);
    match_by(&Traits::branch, olds, news);
    // A Sequence that was wrapped in another, or unwrapped, must not be taken for the wrapper.
    match_by(&Traits::branch, olds, children_like_parent(after_, new_traits_, news, matching_.predecessors));
    match_by(&Traits::branch, children_like_parent(before_, old_traits_, olds, matching_.successors), news);
    for (const Trait trait : {&Traits::name, &Traits::children, &Traits::first_child, &Traits::last_child,
                              &Traits::settings, &Traits::type})
      match_by(trait, olds, news);
  }

  const Tree& before_;
  const Tree& after_;
  std::vector<Traits> old_traits_;
  std::vector<Traits> new_traits_;
  Matching matching_;
};

}  // namespace

Matching match_steps(const Tree& before, const Tree& after) { return Matcher(before, after).run(); }

std::vector<int> children_of(const Tree& tree, int step) {
  std::vector<int> children(tree.steps[step].child_count);
  std::iota(children.begin(), children.end(), tree.steps[step].first_child);
  return children;
}

}  // namespace sandpit::bt::detail
