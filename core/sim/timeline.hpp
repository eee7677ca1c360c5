#pragma once

#include <functional>

#include "sandpit/core/sim/document.hpp"

namespace sandpit::sim {

/// Runs a document: holds the world at one tick, and reaches any other by restoring a keyframe and replaying.
/// A recording is read instead, and ends at its last frame.
class Timeline {
 public:
  /// Asked between ticks of a long seek; true gives up.
  using Interrupt = std::function<bool()>;
  using Complaint = std::function<void(const std::string&)>;

  /// Opens at the document's tick. `complain` hears of recorded events that no longer make sense and of a
  /// saved state that the events do not lead to; without it, the first of these throws InputError, and so
  /// does a script's fault.
  explicit Timeline(Document document, Complaint complain = {},
                    std::size_t keyframe_budget = default_keyframe_budget);

  void on_complaint(Complaint complain) { complain_ = std::move(complain); }

  /// Hears of each tick as it is reached, with its events applied, in play and in replay alike.
  void on_tick(std::function<void(const World&)> listener) { listener_ = std::move(listener); }
  void set_marks(Marks marks) { document_.marks = std::move(marks); }

  const World& world() const { return *cursor_.world; }
  Scratch& scratch() { return scratch_; }
  Tick tick() const { return world().tick(); }
  /// 0, unless the events have turned out not to lead to the saved state.
  Tick first_tick() const { return trust_ == Trust::broken ? document_.saved.position.tick : 0; }
  const Document& document() const { return document_; }
  const Events& events() const { return document_.events; }
  Keyframes& keyframes() { return keyframes_; }
  /// The document with the current tick and state, ready to be saved.
  Document snapshot() const;

  void step();
  /// Returns false if it was interrupted; it then stands at some valid tick, and a second call carries on.
  bool seek(Tick target, const Interrupt& interrupt = {});

  /// Shows `look` the world at each of the sorted `ticks` that it can reach, and stays where it is. Returns
  /// false if it was interrupted.
  bool revisit(std::span<const Tick> ticks, const std::function<void(const World&)>& look,
               const Interrupt& interrupt = {});

  /// Applies `event` now, and drops all later ones. Throws InputError, having changed nothing.
  void append(Event event);
  /// Adds `event` at its own tick, keeping the later ones, and replays if that is in the past.
  void insert(Event event);
  /// Keeps the first `kept` events, puts `tail` after them, and goes to `target`.
  void rewrite(std::size_t kept, const Events& tail, Tick target);
  void replace(Document document);
  /// Keeps a keyframe here, for a caller that is likely to come back.
  void mark();

 private:
  /// Whether the events lead to the saved state. Finding out means a replay, so it waits until the first
  /// rewind past that state.
  enum class Trust : std::uint8_t { unchecked, replays, broken };

  struct Cursor {
    std::unique_ptr<World> world;
    std::size_t events_applied = 0;
    double seconds_since_keyframe = 0;
    Tick ticks_since_keyframe = 0;

    Position position() const { return {world->tick(), events_applied}; }
  };

  Cursor at_start();
  Cursor restore(Position target);
  bool run(Cursor& cursor, Position target, const Interrupt& interrupt);
  void advance(Cursor& cursor);
  void keep(Cursor& cursor);
  /// Before going to `tick`. False if it was interrupted.
  bool prepare_to_reach(Tick tick, const Interrupt& interrupt);
  bool go_to(Cursor& cursor, Tick tick, const Interrupt& interrupt);
  bool wind_to(Cursor& cursor, Tick tick, const Interrupt& interrupt);
  bool check_saved_state(const Interrupt& interrupt);

  Document document_;
  Complaint complain_;
  std::function<void(const World&)> listener_;
  Keyframes keyframes_;
  Scratch scratch_;
  Cursor cursor_;
  Cursor proof_;  ///< The replay that checks the saved state, between interruptions.
  Trust trust_ = Trust::replays;
  double keyframe_seconds_ = 0;  ///< What the latest keyframe took to make.
};

}  // namespace sandpit::sim
