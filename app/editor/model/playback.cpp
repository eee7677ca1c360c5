#include "app/editor/model/playback.hpp"

#include "sandpit/core/sim/event.hpp"

namespace sandpit::app::editor {

void Playback::play(bool playing) {
  is_playing_ = playing;
  runs_on_ = false;
  ticks_due_ = 0;
  skip_time();
}

void Playback::run_on() {
  play(true);
  runs_on_ = true;
}

double Playback::ticks_a_second() const { return (runs_on_ ? flat_out : speed_) * sim::ticks_per_second; }

std::optional<double> Playback::seconds_until_due() const {
  if (!is_playing_) return std::nullopt;
  return (1 - ticks_due_) / ticks_a_second() - since_catching_up_.seconds();
}

void Playback::catch_up(const std::function<void()>& step) {
  constexpr double slice_seconds = 0.014;
  if (!is_playing_) return;
  ticks_due_ += since_catching_up_.seconds() * ticks_a_second();
  since_catching_up_.restart();
  while (is_playing_ && ticks_due_ >= 1 && since_catching_up_.seconds() < slice_seconds) {
    ticks_due_ -= 1;
    step();
  }
  ticks_due_ = std::min(ticks_due_, 1.0);  // A slow scene runs slowly; it never races to catch up.
}

}  // namespace sandpit::app::editor
