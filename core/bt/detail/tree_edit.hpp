#pragma once

#include "sandpit/core/bt/detail/matching.hpp"
#include "sandpit/core/bt/mind.hpp"

namespace sandpit::bt::detail {

/// Takes minds from one version of a tree to the next, disturbing only what the edit touches. A node that is
/// in both keeps its timer and counter, and a running one runs on if its new parent can take it up.
/// Both trees must outlive it.
class TreeEdit {
 public:
  /// For each step of the later tree, whether it is running once the edit is made.
  using Survivors = std::vector<bool>;

  TreeEdit(const Tree& before, const Tree& after);

  /// Halts the nodes that cannot run on. The mind is still one of the earlier tree.
  Survivors halt_touched(Mind& mind, const Surroundings& surroundings) const;
  /// Makes it a mind of the later tree. If it has been halted whole since `halt_touched`, nothing runs on.
  void carry_over(Mind& mind, Survivors survivors, Stamp now) const;

 private:
  void note_who_has_place_of(int old_step);
  bool find_survivors(const Mind& mind, int step, int old_ancestor, Survivors& survivors) const;
  bool find_surviving_children(const Mind& mind, int step, int old_ancestor, Survivors& survivors) const;
  bool can_leave_quietly(int old_step, int old_ancestor) const;
  bool keeps_roles(const Mind& mind, int old_step, int step) const;
  void halt_unless_kept(Mind& mind, int old_step, const std::vector<bool>& kept,
                        const Surroundings& surroundings) const;
  NodeState carried_state(const Mind& mind, int step, const Survivors& survivors, Stamp now) const;
  int resuming_child(const NodeState& state, int old_step, int step) const;
  int child_holding(int step, int old_descendant) const;

  const Tree& before_;
  const Tree& after_;
  Matching matching_;
  Keys renamed_keys_;  ///< Those of the earlier tree, under the names that they have in the later one.
  /// For each later step, the earlier one whose place below its parent it has: itself, what it now wraps, or
  /// what wrapped it. `no_step` if it is new there.
  std::vector<int> stands_for_;
};

}  // namespace sandpit::bt::detail
