#pragma once

#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::app::editor {

/// Indexes a timeline's recording a slice of time at a time, and looks for what its game adds. For any other
/// timeline it does nothing.
class Follower {
 public:
  enum class News : std::uint8_t { none, more, restart };

  explicit Follower(sim::Timeline& timeline);

  /// Nothing if there is no recording.
  std::optional<double> seconds_until_due() const;
  /// After a restart the timeline is at tick 0; otherwise it stays where it is.
  News keep_up(const sim::Interrupt& interrupt);

  const std::optional<sim::Tape::Extent>& extent() const { return extent_; }
  bool is_live() const { return extent_ && extent_->is_live; }
  /// Whether the timeline is at the last frame that has been written.
  bool is_at_end() const;
  /// How long the timeline's tick lasts.
  double tick_length() const;

 private:
  sim::Timeline& timeline_;
  std::shared_ptr<sim::Tape> tape_;
  std::optional<sim::Tape::Extent> extent_;
  Stopwatch since_looking_;
};

}  // namespace sandpit::app::editor
