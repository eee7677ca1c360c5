#include "app/audio/voices.hpp"

#include <AL/al.h>
#include <AL/alc.h>

#include <array>
#include <map>

#include "app/audio/synth.hpp"

namespace sandpit::app::audio {

struct Voices::Device {
  ALCdevice* output = alcOpenDevice(nullptr);
  ALCcontext* context = output != nullptr ? alcCreateContext(output, nullptr) : nullptr;
  std::array<ALuint, count> sources{};
  std::map<const sim::SoundSpec*, ALuint> buffers;
};

Voices::Voices() : device_(std::make_unique<Device>()) {
  if (!works()) return;
  alcMakeContextCurrent(device_->context);
  alGenSources(count, device_->sources.data());
}

Voices::~Voices() {
  if (works()) {
    alDeleteSources(count, device_->sources.data());
    for (const auto& buffer : device_->buffers) alDeleteBuffers(1, &buffer.second);
    alcMakeContextCurrent(nullptr);
    alcDestroyContext(device_->context);
  }
  if (device_->output != nullptr) alcCloseDevice(device_->output);
}

bool Voices::works() const { return device_->context != nullptr; }

void Voices::start(std::size_t voice, const sim::SoundSpec& sound, double seconds_in) {
  ALuint& buffer = device_->buffers[&sound];
  if (buffer == 0) {
    const std::vector<std::int16_t> samples = synthesise(sound);
    alGenBuffers(1, &buffer);
    alBufferData(buffer, AL_FORMAT_MONO16, samples.data(),
                 static_cast<ALsizei>(samples.size() * sizeof samples[0]), sample_rate);
  }
  const ALuint source = device_->sources[voice];
  alSourceStop(source);
  alSourcei(source, AL_BUFFER, static_cast<ALint>(buffer));
  alSourcei(source, AL_LOOPING, sound.loop_seconds > 0 ? AL_TRUE : AL_FALSE);
  alSourcef(source, AL_SEC_OFFSET, static_cast<float>(seconds_in));
  alSourcePlay(source);
}

void Voices::stop(std::size_t voice) { alSourceStop(device_->sources[voice]); }

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): OpenAL's context is global, but it is ours.
void Voices::set_volume(double volume) { alListenerf(AL_GAIN, static_cast<float>(volume)); }

}  // namespace sandpit::app::audio
