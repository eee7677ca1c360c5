#pragma once

#include "sandpit/core/sim/document.hpp"

namespace sandpit::sim {

/// Asked between ticks of a long seek; true gives up.
using Interrupt = std::function<bool()>;
using Complaint = std::function<void(const std::string&)>;
using WorldListener = std::function<void(const World&)>;

/// Where a timeline's worlds come from: a scene's own rules, or a recording. See `Timeline` for what each
/// function means. As it stands, it is a source that cannot be changed.
class WorldSource {
 public:
  /// What lasts when a timeline is given another document.
  struct Run {
    Document document;
    Complaint complain;
    WorldListener listener;
    Interrupt breaks_off_tick;
    Keyframes keyframes;
    Scratch scratch;
  };

  virtual ~WorldSource() = default;

  virtual const World& world() const = 0;
  virtual Tick first_tick() const { return 0; }
  virtual Tick last_tick() const { return max_tick; }
  virtual double seconds_at(Tick tick) const { return static_cast<double>(tick) / ticks_per_second; }
  virtual std::string file_name() const { return ""; }
  /// Empty if the document says all.
  virtual Keyframe saved_state() const { return {}; }

  virtual void step() = 0;
  virtual bool seek(Tick target, const Interrupt& interrupt) = 0;
  virtual bool revisit(std::span<const Tick> ticks, const WorldListener& look,
                       const Interrupt& interrupt) = 0;
  virtual void append(Event&& /*event*/) { refuse_to_change_recording(); }
  virtual void rewrite(std::size_t /*kept*/, const Events& /*tail*/, Tick /*target*/) {
    refuse_to_change_recording();
  }
  virtual void mark() {}
};

/// Both keep a reference to `run`, and have a world after their first seek.
std::unique_ptr<WorldSource> simulation_of(WorldSource::Run& run);
std::unique_ptr<WorldSource> playback_of(WorldSource::Run& run);

}  // namespace sandpit::sim
