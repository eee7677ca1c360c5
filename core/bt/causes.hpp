#pragma once

#include "sandpit/core/bt/explanation.hpp"

/// Why a mind is in one branch, and not in another.
namespace sandpit::bt {

/// What decided how a node last ended: the condition that failed inside it, or the key that it tests.
Cause outcome_of(const MindView& view, int step);

/// Whole sentences on why that node is not running, as of the mind's latest tick.
Cause why_not_running(const MindView& view, int step);

/// Watches one tick of one mind, and can then say what made it take another branch.
class CauseFinder final : public Observer {
 public:
  /// Make it before the tick. `room` only saves an allocation for each mind.
  CauseFinder(const MindView& view, std::vector<Status>& room);

  void entered(int step) override { earlier_[step] = view_.mind.nodes[step].status; }
  void ticked(int /*step*/) override {}
  void exited(int /*step*/, Exit /*reason*/) override {}

  const MindView& view() const { return view_; }
  /// Whether the tree was at work before this tick, and not new or halted.
  bool has_carried_on() const { return has_carried_on_; }
  /// Why `active` is at work. `before` is the node that was on the tick before, or `no_step`.
  Cause cause_of(int active, int before) const;

 private:
  std::optional<Cause> fresh_key(int step) const;
  std::optional<Cause> changed_answer_before(int step) const;

  MindView view_;
  std::vector<Status>& earlier_;  ///< The status that each node had, if it was entered on this tick.
  Stamp last_tick_;
  bool has_carried_on_;
};

}  // namespace sandpit::bt
