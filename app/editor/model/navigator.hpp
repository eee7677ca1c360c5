#pragma once

#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::app::editor {

/// A look for one tick, which may leave the timeline anywhere.
struct Search {
  /// Works until it is interrupted, and returns whether it is done.
  std::function<bool(const sim::Interrupt&)> advance;
  /// Called once it is done. It tells the user, and returns the tick, if it found one.
  std::function<std::optional<sim::Tick>()> conclude;
  /// Called once the timeline stands at that tick. It may be empty.
  std::function<void()> on_arrival;
};

/// Takes the timeline to a tick, a slice of time at a time: to a given one, or to the one that a search
/// finds. There is one journey at a time, and a new one cancels the old.
class Navigator {
 public:
  explicit Navigator(sim::Timeline& timeline) : timeline_(timeline) {}

  void seek(sim::Tick tick);
  void start(Search search);
  /// A seek stays where it has got to.
  void cancel();
  /// The timeline goes back to where the search began. A seek goes on.
  void cancel_search();
  void advance(const sim::Interrupt& interrupt);

  bool is_busy() const { return destination_.has_value(); }
  bool is_searching() const { return search_.has_value(); }
  /// Where it will end, unless a search finds something.
  std::optional<sim::Tick> destination() const { return destination_; }

 private:
  sim::Timeline& timeline_;
  std::optional<sim::Tick> destination_;
  std::optional<Search> search_;
  std::function<void()> on_arrival_;
};

}  // namespace sandpit::app::editor
