#include "app/audio/synth.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sandpit/core/math/random.hpp"

namespace sandpit::app::audio {
namespace {

double sample_of(sim::Wave wave, double phase, double age, Random& noise) {
  switch (wave) {
    case sim::Wave::sine: return std::sin(phase);
    case sim::Wave::bell:
      return 0.8 * std::sin(phase) + 0.3 * (1 - age) * std::sin(2 * phase) +
             0.12 * (1 - age) * std::sin(4 * phase);
    case sim::Wave::reed:
      return 0.7 * std::sin(phase) + 0.25 * std::sin(3 * phase) + 0.1 * std::sin(5 * phase);
    case sim::Wave::noise: break;
  }
  return noise.uniform(-1, 1);
}

}  // namespace

std::vector<std::int16_t> synthesise(const sim::SoundSpec& sound) {
  constexpr double attack_samples = 0.004 * sample_rate;  // Long enough not to click.
  double seconds = sound.loop_seconds;
  for (const sim::Note& note : sound.notes)
    seconds = sound.loop_seconds > 0 ? seconds : std::max(seconds, note.start + note.length);
  std::vector<double> mix(static_cast<std::size_t>(seconds * sample_rate) + 1);
  Random noise(1);
  for (const sim::Note& note : sound.notes) {
    const auto first = static_cast<std::size_t>(note.start * sample_rate);
    const int count = static_cast<int>(note.length * sample_rate);
    double phase = 0;
    for (int i = 0; i < count; ++i) {
      const double age = static_cast<double>(i) / count;
      phase += 2 * std::numbers::pi * note.pitch * std::lerp(1.0, note.glide, age) / sample_rate;
      mix[(first + i) % mix.size()] += note.gain * std::min(i / attack_samples, 1.0) * (1 - age) * (1 - age) *
                                       sample_of(note.wave, phase, age, noise);
    }
  }
  std::vector<std::int16_t> samples(mix.size());
  std::ranges::transform(mix, samples.begin(), [](double value) {
    return static_cast<std::int16_t>(std::clamp(value, -1.0, 1.0) * 32767);
  });
  return samples;
}

}  // namespace sandpit::app::audio
