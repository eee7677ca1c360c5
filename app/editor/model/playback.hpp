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

  /// At the end of a recording: it is paused, and yet goes on with each frame that is added, until the next
  /// call of `play`.
  void follow();
  bool is_following() const { return is_following_; }

  /// Nothing while it is paused.
  std::optional<double> seconds_until_due() const;
  /// Calls `step` for the ticks that are due, for about one frame's time. `step` may pause it.
  /// `tick_length` says how many seconds the present tick lasts.
  void catch_up(const std::function<void()>& step, const std::function<double()>& tick_length);
  /// The time since the last call went into something else, and makes no tick due.
  void skip_time() { since_catching_up_.restart(); }

 private:
  double rate() const { return runs_on_ ? flat_out : speed_; }

  bool is_playing_ = false;
  bool runs_on_ = false;
  double speed_ = 1;
  bool is_following_ = false;
  double seconds_due_ = 0;  ///< On the scene's clock, as is the next.
  double tick_length_ = 0;
  Stopwatch since_catching_up_;
};

}  // namespace sandpit::app::editor
