#pragma once

#include <memory>

#include "sandpit/core/draw/sound.hpp"

namespace sandpit::app::audio {

/// The system's sound device, with a few voices that play at once.
class Voices {
 public:
  static constexpr std::size_t count = 16;

  Voices();
  Voices(const Voices&) = delete;
  Voices& operator=(const Voices&) = delete;
  ~Voices();

  /// Unless it does, call nothing else.
  bool works() const;
  /// In place of what that voice was playing. Music goes round until it is stopped. `sound` must last.
  void start(std::size_t voice, const sim::SoundSpec& sound, double seconds_in);
  void stop(std::size_t voice);
  /// From 0 to 1.
  void set_volume(double volume);

 private:
  struct Device;

  std::unique_ptr<Device> device_;
};

}  // namespace sandpit::app::audio
