#pragma once

#include <cstdint>

#include "sandpit/core/draw/sound.hpp"

namespace sandpit::app::audio {

inline constexpr int sample_rate = 44100;

/// Mono samples. In music, a note that runs past the end wraps round to the start.
std::vector<std::int16_t> synthesise(const sim::SoundSpec& sound);

}  // namespace sandpit::app::audio
