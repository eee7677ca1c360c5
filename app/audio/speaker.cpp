#include "app/audio/speaker.hpp"

#include <AL/al.h>
#include <AL/alc.h>

#include <array>
#include <cmath>
#include <map>

#include "app/audio/synth.hpp"
#include "app/base/log.hpp"
#include "sandpit/core/sim/event.hpp"

namespace sandpit::app::audio {

class Speaker::Device {
 public:
  Device()
      : device_(alcOpenDevice(nullptr)),
        context_(device_ != nullptr ? alcCreateContext(device_, nullptr) : nullptr) {
    if (context_ == nullptr) {
      log::info("There is no audio device, so scenes run silently.");
      return;
    }
    alcMakeContextCurrent(context_);
    alGenSources(voices_.size(), voices_.data());
    alSourcei(voices_[0], AL_LOOPING, AL_TRUE);
  }
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  ~Device() {
    if (context_ != nullptr) {
      alDeleteSources(voices_.size(), voices_.data());
      for (const auto& buffer : buffers_) alDeleteBuffers(1, &buffer.second);
      alcMakeContextCurrent(nullptr);
      alcDestroyContext(context_);
    }
    if (device_ != nullptr) alcCloseDevice(device_);
  }

  bool works() const { return context_ != nullptr; }

  void play(const sim::SoundSpec& sound) {
    next_voice_ = next_voice_ % (voices_.size() - 1) + 1;
    start(voices_[next_voice_], sound, 0);
  }

  /// Null stops it.
  void set_music(const sim::SoundSpec* music, double seconds_in) {
    if (music == music_) return;
    music_ = music;
    music == nullptr ? alSourceStop(voices_[0])
                     : start(voices_[0], *music, std::fmod(seconds_in, music->loop_seconds));
  }

 private:
  void start(ALuint voice, const sim::SoundSpec& sound, double seconds_in) {
    ALuint& buffer = buffers_[&sound];
    if (buffer == 0) {
      const std::vector<std::int16_t> samples = synthesise(sound);
      alGenBuffers(1, &buffer);
      alBufferData(buffer, AL_FORMAT_MONO16, samples.data(),
                   static_cast<ALsizei>(samples.size() * sizeof samples[0]), sample_rate);
    }
    alSourceStop(voice);
    alSourcei(voice, AL_BUFFER, static_cast<ALint>(buffer));
    alSourcef(voice, AL_SEC_OFFSET, static_cast<float>(seconds_in));
    alSourcePlay(voice);
  }

  ALCdevice* device_;
  ALCcontext* context_;
  std::array<ALuint, 16> voices_{};  ///< The first is for music.
  std::size_t next_voice_ = 0;
  std::map<const sim::SoundSpec*, ALuint> buffers_;
  const sim::SoundSpec* music_ = nullptr;
};

Speaker::Speaker() = default;
Speaker::~Speaker() = default;

void Speaker::follow(const std::vector<sim::SoundSpec>& sounds, const std::vector<sim::Cue>& cues,
                     std::int64_t tick, bool playing, double volume) {
  const std::int64_t since = heard_until_;
  heard_until_ = tick;
  const bool audible = playing && volume > 0;
  if (!device_ && audible && !cues.empty()) device_ = std::make_unique<Device>();
  if (!device_ || !device_->works()) return;
  alListenerf(AL_GAIN, static_cast<float>(volume));
  const sim::Cue* music = nullptr;
  for (const sim::Cue& cue : cues) {
    if (!audible) break;
    if (sounds[cue.sound].loop_seconds > 0) {
      music = &cue;
    } else if (cue.tick > since) {
      device_->play(sounds[cue.sound]);
    }
  }
  device_->set_music(music != nullptr ? &sounds[music->sound] : nullptr,
                     music != nullptr ? static_cast<double>(tick - music->tick) * sim::tick_seconds : 0);
}

}  // namespace sandpit::app::audio
