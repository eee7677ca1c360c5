#pragma once

#include <functional>

#include "sandpit/core/base/interruption.hpp"
#include "sandpit/core/sim/world_source.hpp"

namespace sandpit::sim {

/// Runs a document: holds the world at one tick, and gets any other from its source.
class Timeline {
 public:
  /// Opens at the document's tick. `complain` hears of recorded events that no longer make sense and of a
  /// saved state that the events do not lead to; without it, the first of these throws InputError, and so
  /// does a script's fault.
  explicit Timeline(Document document, Complaint complain = {},
                    std::size_t keyframe_budget = default_keyframe_budget);

  void on_complaint(Complaint complain) { run_->complain = std::move(complain); }

  /// Hears of each tick as it is reached, with its events applied, in play and in replay alike.
  void on_tick(WorldListener listener) { run_->listener = std::move(listener); }
  /// It is asked during a tick that takes long, in `step` and in a seek that can be interrupted. If it says
  /// so, the timeline goes back to before that tick. `step` then throws Interrupted, and the seek returns
  /// false.
  void break_off_ticks_when(Interrupt wanted) { run_->breaks_off_tick = std::move(wanted); }
  void set_marks(Marks marks) { run_->document.marks = std::move(marks); }

  const World& world() const { return source_->world(); }
  Scratch& scratch() { return run_->scratch; }
  Tick tick() const { return world().tick(); }
  /// 0, unless the events have turned out not to lead to the saved state.
  Tick first_tick() const { return source_->first_tick(); }
  /// A scene has no end. A recording ends at the last frame that has been read.
  Tick last_tick() const { return source_->last_tick(); }
  /// A recording keeps its game's clock.
  double seconds_at(Tick tick) const { return source_->seconds_at(tick); }
  /// Of the file that the worlds are read from. Empty if they are simulated.
  std::string file_name() const { return source_->file_name(); }
  const Document& document() const { return run_->document; }
  const Events& events() const { return run_->document.events; }
  Keyframes& keyframes() { return run_->keyframes; }
  /// The document with the current tick and state, ready to be saved.
  Document snapshot() const;

  void step() { source_->step(); }
  /// Returns false if it was interrupted; it then stands at some valid tick, and a second call carries on.
  bool seek(Tick target, const Interrupt& interrupt = {}) {
    return source_->seek(std::max<Tick>(target, 0), interrupt);
  }

  /// Shows `look` the world at each of the sorted `ticks` that it can reach, and stays where it is. Returns
  /// false if it was interrupted.
  bool revisit(std::span<const Tick> ticks, const WorldListener& look, const Interrupt& interrupt = {}) {
    return source_->revisit(ticks, look, interrupt);
  }

  /// Applies `event` now, and drops all later ones. Throws InputError, having changed nothing.
  void append(Event event) { source_->append(std::move(event)); }
  /// Adds `event` at its own tick, keeping the later ones, and replays if that is in the past.
  void insert(Event event);
  /// Keeps the first `kept` events, puts `tail` after them, and goes to `target`.
  void rewrite(std::size_t kept, const Events& tail, Tick target) { source_->rewrite(kept, tail, target); }
  void replace(Document document);
  /// Keeps a keyframe here, for a caller that is likely to come back.
  void mark() { source_->mark(); }

 private:
  std::unique_ptr<WorldSource::Run> run_ = std::make_unique<WorldSource::Run>();
  std::unique_ptr<WorldSource> source_;
};

}  // namespace sandpit::sim
