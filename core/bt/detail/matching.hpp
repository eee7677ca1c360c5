#pragma once

#include "sandpit/core/bt/branches.hpp"

namespace sandpit::bt::detail {

/// Which nodes of a tree are the same ones after an edit. A file gives nodes no identities, so they are
/// recognised by their content and their neighbours. Two nodes of different types are never the same.
struct Matching {
  std::vector<int> successors;    ///< For each step of the earlier tree; `no_step` if it was removed.
  std::vector<int> predecessors;  ///< For each step of the later tree; `no_step` if it is new.
};

/// Takes time in proportion to the size of the trees.
Matching match_steps(const Tree& before, const Tree& after);

/// The steps that are children of `step`.
std::vector<int> children_of(const Tree& tree, int step);

}  // namespace sandpit::bt::detail
