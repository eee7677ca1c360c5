#pragma once

#include <string>
#include <vector>

/// Sound as data. A scene declares how its sounds are made, and says in each picture which are sounding;
/// whether anything is heard is up to whoever shows the picture, so replay and scrubbing stay silent.
namespace sandpit::sim {

enum class Wave : std::uint8_t { sine, bell, reed, noise };

/// It starts at once, and fades over its length.
struct Note {
  double start = 0;    ///< Seconds.
  double length = 0;   ///< Seconds.
  double pitch = 440;  ///< Hertz.
  double gain = 0.2;
  Wave wave = Wave::sine;
  double glide = 1;  ///< The pitch at its end, as a multiple.
};

struct SoundSpec {
  std::string name;
  std::vector<Note> notes;
  double loop_seconds = 0;  ///< Above 0, it is music, and repeats.
};

/// The scene's sound number `sound` began at `tick`. Music lasts while its cue is in the picture.
struct Cue {
  int sound = 0;
  std::int64_t tick = 0;

  bool operator==(const Cue&) const = default;
};

}  // namespace sandpit::sim
