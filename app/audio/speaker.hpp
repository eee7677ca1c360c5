#pragma once

#include <optional>

#include "app/audio/voices.hpp"

namespace sandpit::app::audio {

/// Plays a scene's cues. The device opens with the first sound; without one, all stays silent.
class Speaker {
 public:
  /// Call for every frame shown. While `playing`, it starts the sounds that began since the last call, and
  /// keeps music going; otherwise it only notes the tick, so that stepping and scrubbing are silent. `sounds`
  /// must last.
  void follow(const std::vector<sim::SoundSpec>& sounds, const std::vector<sim::Cue>& cues, std::int64_t tick,
              bool playing, double volume);

 private:
  /// Null stops it.
  void set_music(const sim::SoundSpec* music, double seconds_in);

  std::optional<Voices> voices_;
  std::size_t last_voice_ = 0;
  const sim::SoundSpec* music_ = nullptr;
  std::int64_t heard_until_ = 0;
};

}  // namespace sandpit::app::audio
