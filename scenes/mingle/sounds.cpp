#include "scenes/mingle/mingle.hpp"

namespace sandpit::scenes::mingle {
namespace {

using sim::Wave;

/// Semitones above middle C.
double pitch_of(int semitones) { return 261.63 * std::pow(2, semitones / 12.0); }

/// A fairground waltz of eight bars: a bell tune over an oom-pah-pah.
sim::SoundSpec waltz() {
  constexpr double beat = 0.3;
  constexpr int rest = -99;
  constexpr std::array tune{16, 19, 16, 21, rest, 19, 17, 14, 17, 19, rest, rest,
                            16, 12, 16, 17, 21,   24, 23, 19, 14, 12, rest, rest};
  constexpr std::array roots{0, 5, 2, 7, 0, 5, 7, 0};
  sim::SoundSpec music{"music", {}, beat * tune.size()};
  for (int i = 0; i < std::ssize(tune); ++i) {
    const int root = roots[i / 3];
    if (tune[i] != rest) music.notes.push_back({i * beat, 2 * beat, pitch_of(tune[i]), 0.16, Wave::bell});
    if (i % 3 == 0) {
      music.notes.push_back({i * beat, 1.5 * beat, pitch_of(root - 12), 0.14, Wave::reed});
    } else {
      for (const int step : {root == 2 ? 3 : 4, 7})
        music.notes.push_back({i * beat, 0.6 * beat, pitch_of(root + step), 0.04, Wave::reed});
    }
  }
  return music;
}

}  // namespace

std::vector<sim::SoundSpec> sounds() {
  return {waltz(),
          {"whistle", {{0, 0.15, 2100, 0.15, Wave::sine, 1.1}, {0.16, 0.45, 2300, 0.18, Wave::sine, 0.95}}},
          {"shot", {{0, 0.1, 0, 0.7, Wave::noise}, {0, 0.1, 240, 0.25, Wave::sine, 0.3}}},
          {"pop",
           {{0, 0.1, 300, 0.2, Wave::sine, 3},
            {0.08, 0.4, pitch_of(24), 0.08, Wave::bell},
            {0.16, 0.5, pitch_of(31), 0.08, Wave::bell}}},
          {"chime", {{0, 0.5, pitch_of(12), 0.15, Wave::bell}, {0.15, 0.7, pitch_of(19), 0.15, Wave::bell}}}};
}

}  // namespace sandpit::scenes::mingle
