#include "app/audio/speaker.hpp"

#include <cmath>

#include "app/base/log.hpp"
#include "sandpit/core/sim/event.hpp"

namespace sandpit::app::audio {
namespace {

constexpr std::size_t music_voice = 0;

}  // namespace

void Speaker::set_music(const sim::SoundSpec* music, double seconds_in) {
  if (music == music_) return;
  music_ = music;
  music == nullptr ? voices_->stop(music_voice)
                   : voices_->start(music_voice, *music, std::fmod(seconds_in, music->loop_seconds));
}

void Speaker::follow(const std::vector<sim::SoundSpec>& sounds, const std::vector<sim::Cue>& cues,
                     std::int64_t tick, bool playing, double volume) {
  const std::int64_t since = heard_until_;
  heard_until_ = tick;
  const bool audible = playing && volume > 0;
  if (!voices_ && audible && !cues.empty() && !voices_.emplace().works())
    log::info("There is no audio device, so scenes run silently.");
  if (!voices_ || !voices_->works()) return;
  voices_->set_volume(volume);
  const sim::Cue* music = nullptr;
  for (const sim::Cue& cue : cues) {
    if (!audible) break;
    if (sounds[cue.sound].loop_seconds > 0) {
      music = &cue;
    } else if (cue.tick > since) {
      last_voice_ = last_voice_ % (Voices::count - 1) + 1;
      voices_->start(last_voice_, sounds[cue.sound], 0);
    }
  }
  set_music(music != nullptr ? &sounds[music->sound] : nullptr,
            music != nullptr ? static_cast<double>(tick - music->tick) * sim::tick_seconds : 0);
}

}  // namespace sandpit::app::audio
