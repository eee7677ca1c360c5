#include "app/editor/model/playback.hpp"

#include <algorithm>

namespace sandpit::app::editor {

void Playback::play(bool playing) {
  is_playing_ = playing;
  runs_on_ = false;
  is_following_ = false;
  seconds_due_ = tick_length_ = 0;
  skip_time();
}

void Playback::run_on() {
  play(true);
  runs_on_ = true;
}

void Playback::follow() {
  play(false);
  is_following_ = true;
}

std::optional<double> Playback::seconds_until_due() const {
  if (!is_playing_) return std::nullopt;
  return (tick_length_ - seconds_due_) / rate() - since_catching_up_.seconds();
}

void Playback::catch_up(const std::function<void()>& step, const std::function<double()>& tick_length) {
  constexpr double slice_seconds = 0.014;
  if (!is_playing_) return;
  seconds_due_ += since_catching_up_.seconds() * rate();
  since_catching_up_.restart();
  tick_length_ = tick_length();
  while (is_playing_ && seconds_due_ >= tick_length_ && since_catching_up_.seconds() < slice_seconds) {
    seconds_due_ -= tick_length_;
    step();
    tick_length_ = tick_length();
  }
  // A slow scene runs slowly; it never races to catch up.
  seconds_due_ = std::min(seconds_due_, tick_length_);
}

}  // namespace sandpit::app::editor
