#pragma once

#include "app/editor/model/tree_editing.hpp"
#include "app/editor/ui/theme.hpp"

namespace sandpit::app::editor {

/// How a node stands. It has a symbol as well as a colour, for the colour-blind.
struct Badge {
  const char* symbol = "";
  ImU32 color = 0;
  float strength = 0;  ///< From 1 for news, down to 0 for nothing to show.
};

/// What the outline and the graph show on a tree's nodes.
struct ShownTree {
  const bt::Tree& tree;
  const bt::Source& source;  ///< Of the rows, which may have edits that `tree` lacks.
  const bt::Library& library;
  const bt::Mind* mind = nullptr;  ///< Null if no agent is shown.
  PathTest has_breakpoint;
  std::set<bt::Address> selection;
  std::string search;

  static ShownTree of(const TreeEditing& editing);

  bt::NodeState state_of(const TreeRow& row) const;
  bool is_running(const TreeRow& row) const { return state_of(row).status == bt::Status::running; }
  Badge badge_of(const TreeRow& row) const;
  /// What is wrong with how it is written; empty if nothing is.
  std::string problem_of(const bt::Node& node) const;
  /// What went wrong when the agent last ran it; empty if nothing did.
  std::string error_of(const bt::Node& node) const;
};

/// A node's type if it has a name, and then its parameters.
std::string summary_of(const bt::Node& node);

}  // namespace sandpit::app::editor
