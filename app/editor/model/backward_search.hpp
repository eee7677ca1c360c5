#pragma once

#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::app::editor {

/// Finds the last tick before a given one at which a condition holds. A scene only runs forward, so it
/// replays ever longer windows, each ending where the last began.
class BackwardSearch {
 public:
  using Condition = std::function<bool(const sim::World&)>;

  BackwardSearch(sim::Tick from, Condition condition)
      : origin_(from), end_(from), next_(from), begin_(from), condition_(std::move(condition)) {}

  /// Works until it is interrupted, and returns whether it is done. The timeline is left anywhere.
  bool advance(sim::Timeline& timeline, const sim::Interrupt& interrupt);
  std::optional<sim::Tick> found() const { return found_; }

 private:
  sim::Tick origin_;
  sim::Tick end_;  ///< Of the window, and not in it.
  sim::Tick next_;
  sim::Tick begin_;
  Condition condition_;
  std::optional<sim::Tick> found_;
};

}  // namespace sandpit::app::editor
