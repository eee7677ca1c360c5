#pragma once

#include <functional>

#include "sandpit/core/bt/edit.hpp"
#include "sandpit/core/bt/mind.hpp"

namespace sandpit::app::editor {

using PathTest = std::function<bool(const std::string&)>;

/// One node as the outline and the graph show it.
struct TreeRow {
  const bt::Node* node;
  bt::Address address;
  std::string path;
  int parent = -1;  ///< Its row.
  bool folded = false;
  bool disabled = false;   ///< It, or something above it.
  std::string role;        ///< What it is to its parent, such as "else", or a Switch's case. Usually empty.
  std::vector<int> steps;  ///< That it was compiled to: several in a subtree that is used twice.

  int depth() const { return static_cast<int>(address.size()); }
  /// Of those steps, the one that the mind is running, or ticked last. -1 if it has none.
  int liveliest_step(const bt::Mind& mind) const;
};

/// The nodes of a tree or a subtree that are not folded away, parents before their children.
struct TreeRows {
  std::shared_ptr<const bt::Source> source;  ///< Keeps the nodes alive.
  std::vector<TreeRow> rows;

  /// An empty `subtree` is the main root. `compiled` may be null. `is_folded` is given a node's path; without
  /// it, none is.
  static TreeRows of(std::shared_ptr<const bt::Source> source, const std::string& subtree,
                     const bt::Tree* compiled, const PathTest& is_folded = {});

  /// These give -1 if there is none.
  int index_of(const bt::Address& address) const;
  /// That of the step, or of the nearest node above it that has one.
  int index_for(const bt::Tree& compiled, int step) const;
};

/// A node's parameters by name, such as "within 6, pace 0.5", and then its conditions.
std::string details_of(const bt::Node& node);

}  // namespace sandpit::app::editor
