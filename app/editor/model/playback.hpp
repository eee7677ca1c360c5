#pragma once

#include <functional>
#include <optional>

#include "sandpit/core/base/stopwatch.hpp"

namespace sandpit::app::editor {

inline constexpr double flat_out = 1e9;

/// Says when the next tick is due.
class Playback {
 public:
  bool is_playing() const { return is_playing_; }
  void play(bool playing);
  /// Flat out, until the next pause.
  void run_on();
  /// As a multiple of real time, or `flat_out`.
  void set_speed(double speed) { speed_ = speed; }
  bool is_slow() const { return speed_ < 1 || !is_playing_; }

  /// Nothing while it is paused.
  std::optional<double> seconds_until_due() const;
  /// Calls `step` for the ticks that are due, for about one frame's time. `step` may pause it.
  void catch_up(const std::function<void()>& step);
  /// The time since the last call went into something else, and makes no tick due.
  void skip_time() { since_catching_up_.restart(); }

 private:
  double ticks_a_second() const;

  bool is_playing_ = false;
  bool runs_on_ = false;
  double speed_ = 1;
  double ticks_due_ = 0;
  Stopwatch since_catching_up_;
};

}  // namespace sandpit::app::editor
