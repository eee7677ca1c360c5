#pragma once

#include "sandpit/core/bt/mind.hpp"

/// Where in its tree a mind is, in the words of the tree's author.
namespace sandpit::bt {

inline constexpr int no_step = -1;

/// The name that the author gave the node, or for a SubTree without one, the subtree's. Empty if there is
/// none.
std::string_view given_name(const Tree& tree, int step);
/// That name, or else the node's type.
std::string_view label_of(const Tree& tree, int step);
/// From the root down, ending with `step`. Empty for `no_step`.
std::vector<int> path_to(const Tree& tree, int step);

/// The last child that ended on the same tick as `step` was visited, preferring one with the same result.
int last_ended_child(const Tree& tree, const Mind& mind, int step);

/// The deepest node that was at work on the mind's latest tick: it ran on, or it finished. Of branches that
/// run side by side, it is in the one with the most names. It is `no_step` if all that was tried failed at
/// once, or if the tree is halted or has not run.
int active_step(const Tree& tree, const Mind& mind);

/// The named nodes on the way to `step`, outermost first; or `step` alone, if there are none. A name above
/// the tree's first fork is the whole tree's, and does not count.
std::vector<int> branches_to(const Tree& tree, int step);

}  // namespace sandpit::bt
