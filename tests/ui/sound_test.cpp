#include <unistd.h>

#include <complex>
#include <cstring>
#include <numbers>

#include "app/audio/speaker.hpp"
#include "sandpit/core/io/file.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

constexpr int rate = 44100;

/// The amplitude of one pitch.
double strength(std::span<const double> samples, double hertz) {
  std::complex<double> sum;
  for (std::size_t i = 0; i < samples.size(); ++i)
    sum += samples[i] * std::polar(1.0, 2 * std::numbers::pi * hertz * static_cast<double>(i) / rate);
  return 2 * std::abs(sum) / static_cast<double>(samples.size());
}

/// A shot is noise, which unlike any note changes a lot from one sample to the next.
int count_shots(const std::vector<double>& samples) {
  int shots = 0;
  int quiet_for = rate;
  for (std::size_t i = 1; i < samples.size(); ++i, ++quiet_for) {
    if (std::abs(samples[i] - samples[i - 1]) < 0.25) continue;
    shots += static_cast<int>(quiet_for > rate / 20);
    quiet_for = 0;
  }
  return shots;
}

TEST(Sound, TheMusicAndThreeShotsReachOpenAl) {
  const TemporaryFolder folder;
  const std::string config =
      cat("[general]\ndrivers=wave\nchannels=mono\nsample-type=int16\nfrequency=", rate,
          "\n[wave]\nfile=", folder / "out.wav", "\n");
  setenv("ALSOFT_CONF", folder.write("alsoft.conf", config).c_str(), 1);
  unsetenv("ALSOFT_DRIVERS");
  {
    app::audio::Speaker speaker;
    sim::Timeline timeline(document_of("mingle", {{"auto_click", 0.5}}));
    // It plays in real time while there is something to hear, and skips the rest as a scrub would.
    for (int music_ticks = 0; metric(timeline, "eliminated") == 0 && timeline.tick() < 5000;) {
      timeline.step();
      const auto cues = timeline.world().draw({}, timeline.scratch()).cues;
      const auto sounding = [&](int sound) { return std::ranges::count(cues, sound, &sim::Cue::sound) > 0; };
      const bool playing = (sounding(0) && ++music_ticks < 75) || sounding(2);
      speaker.follow(timeline.world().info().sounds, cues, timeline.tick(), playing, 1);
      if (playing) usleep(1'000'000 / sim::ticks_per_second);
    }
    usleep(200'000);
  }
  unsetenv("ALSOFT_CONF");
  const std::string wave = io::read_file(folder / "out.wav");
  std::vector<double> samples;
  for (std::size_t at = wave.find("data") + 8; at + 2 <= wave.size(); at += 2) {
    std::int16_t sample = 0;
    std::memcpy(&sample, &wave[at], 2);
    if (sample != 0 || !samples.empty()) samples.push_back(sample / 32768.0);
  }
  ASSERT_GT(samples.size(), std::size_t{rate});
  double tune = 0;
  double off_key = 0;
  for (std::size_t start = 0; start + rate / 4 < samples.size(); start += rate / 8) {
    tune = std::max(tune,
                    strength(std::span(samples).subspan(start, rate / 4), 659.3));  // The waltz opens on E5.
    off_key = std::max(off_key, strength(std::span(samples).subspan(start, rate / 4), 622.3));
  }
  EXPECT_GT(tune, 0.02);
  EXPECT_GT(tune, 4 * off_key);
  EXPECT_EQ(count_shots(samples), 3);
}

}  // namespace
}  // namespace sandpit::test
