#pragma once

#include <map>

#include "sandpit/core/bt/mind.hpp"
#include "sandpit/core/record/detail/frame.hpp"

namespace sandpit::record {

/// A tree that another program ran. It is only shown, so its nodes may be of any type. A node's place is its
/// number in depth-first order, which is the order of a status's letters.
class RecordedTree {
 public:
  RecordedTree(bt::Source source, std::uint64_t digest);
  /// A node, or a tree file's content, whose subtrees are put in where they are used. Throws InputError.
  static RecordedTree from_value(const Value& value, Warnings& warnings);

  /// Of a value that `from_value` takes: of all that it says, whether or not that is shown.
  static std::uint64_t digest_of(const Value& value);
  std::uint64_t digest() const { return digest_; }

  /// With no keys, and steps that cannot be ticked.
  const bt::Tree& tree() const { return tree_; }
  std::size_t size() const { return places_.size(); }
  int step_at(std::size_t place) const { return places_[place].step; }

  /// An agent's status, in either form, as a letter for each node. What does not fit goes in `problem`.
  std::string letters_of(const Actor& actor, std::string& problem) const;
  /// `before` is the previous frame's letters, or empty.
  bt::Mind mind_of(std::string_view letters, std::string_view before, bt::Stamp now) const;

 private:
  struct Place {
    int step;
    int parent;  ///< A place; -1 for the root.
  };

  void add_places(int step, int parent);

  bt::Tree tree_;
  std::uint64_t digest_;
  std::vector<Place> places_;
  std::multimap<std::string, int> places_by_label_;
};

}  // namespace sandpit::record
