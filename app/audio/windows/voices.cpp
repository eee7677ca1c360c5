#include "app/audio/voices.hpp"

// clang-format off: the second needs the first.
#include <windows.h>
#include <mmsystem.h>
// clang-format on

#include <algorithm>
#include <array>
#include <map>

#include "app/audio/synth.hpp"

/// Through Windows' own waveOut, which mixes its streams: OpenAL's licence does not suit a static program.
namespace sandpit::app::audio {

struct Voices::Device {
  struct Stream {
    HWAVEOUT handle = nullptr;
    WAVEHDR block{};
    std::vector<std::int16_t> samples;  ///< Windows reads them while it plays.
  };

  std::array<Stream, count> streams;
  std::map<const sim::SoundSpec*, std::vector<std::int16_t>> sounds;
  double volume = -1;
};

Voices::Voices() : device_(std::make_unique<Device>()) {
  constexpr WORD sample_bytes = 2;
  const WAVEFORMATEX format{WAVE_FORMAT_PCM,  1, sample_rate, sample_rate * sample_bytes, sample_bytes,
                            8 * sample_bytes, 0};
  for (Device::Stream& stream : device_->streams) {
    if (waveOutOpen(&stream.handle, WAVE_MAPPER, &format, 0, 0, CALLBACK_NULL) != MMSYSERR_NOERROR)
      stream.handle = nullptr;
  }
}

Voices::~Voices() {
  for (std::size_t voice = 0; voice < count; ++voice) {
    if (device_->streams[voice].handle == nullptr) continue;
    stop(voice);
    waveOutClose(device_->streams[voice].handle);
  }
}

bool Voices::works() const { return std::ranges::all_of(device_->streams, &Device::Stream::handle); }

void Voices::start(std::size_t voice, const sim::SoundSpec& sound, double seconds_in) {
  stop(voice);
  std::vector<std::int16_t>& whole = device_->sounds[&sound];
  if (whole.empty()) whole = synthesise(sound);
  Device::Stream& stream = device_->streams[voice];
  stream.samples = whole;
  // Only music starts part of the way in, and that goes round.
  const auto first = std::min(static_cast<std::ptrdiff_t>(seconds_in * sample_rate), std::ssize(whole));
  std::ranges::rotate(stream.samples, stream.samples.begin() + first);
  stream.block = {reinterpret_cast<char*>(stream.samples.data()),
                  static_cast<DWORD>(whole.size() * sizeof whole[0])};
  waveOutPrepareHeader(stream.handle, &stream.block, sizeof stream.block);
  if (sound.loop_seconds > 0) {
    stream.block.dwFlags |= WHDR_BEGINLOOP | WHDR_ENDLOOP;
    stream.block.dwLoops = MAXDWORD;
  }
  waveOutWrite(stream.handle, &stream.block, sizeof stream.block);
}

void Voices::stop(std::size_t voice) {
  Device::Stream& stream = device_->streams[voice];
  waveOutReset(stream.handle);
  waveOutUnprepareHeader(stream.handle, &stream.block, sizeof stream.block);
}

void Voices::set_volume(double volume) {
  if (std::exchange(device_->volume, volume) == volume) return;
  const auto level = static_cast<WORD>(volume * MAXWORD);
  for (const Device::Stream& stream : device_->streams)
    waveOutSetVolume(stream.handle, MAKELONG(level, level));
}

}  // namespace sandpit::app::audio
