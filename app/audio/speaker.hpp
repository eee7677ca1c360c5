#pragma once

#include <memory>

#include "sandpit/core/sim/sound.hpp"

namespace sandpit::app::audio {

/// Plays a scene's cues through OpenAL. The device opens with the first sound; without one, all stays silent.
class Speaker {
 public:
  Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  /// Call for every frame shown. While `playing`, it starts the sounds that began since the last call, and
  /// keeps music going; otherwise it only notes the tick, so that stepping and scrubbing are silent. `sounds`
  /// must last.
  void follow(const std::vector<sim::SoundSpec>& sounds, const std::vector<sim::Cue>& cues, std::int64_t tick,
              bool playing, double volume);

 private:
  class Device;

  std::unique_ptr<Device> device_;
  std::int64_t heard_until_ = 0;
};

}  // namespace sandpit::app::audio
