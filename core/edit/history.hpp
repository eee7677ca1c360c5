#pragma once

#include <deque>
#include <optional>

#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::sim {

/// Edits a timeline, with undo and redo. Undoing goes back to the tick of the edit, so that it can be seen.
class History {
 public:
  /// Edits that follow each other with the same non-zero gesture, such as one drag, are one undo step.
  using Gesture = std::uint64_t;

  explicit History(Timeline& timeline) : timeline_(timeline) {}

  /// Applies a command at the current tick. Later play is dropped, and later work stays at its own ticks; but
  /// a new tree or value takes the place of later edits to that tree or parameter. A new name for a thing
  /// holds at every tick, and keeps all that is later. Throws InputError, having changed nothing.
  void edit(const Value& command, Gesture gesture = 0);
  /// From now on, an edit in the past keeps later play too, so that it is the only change.
  void keep_later_events(bool keeps) { keeps_later_events_ = keeps; }
  /// Goes on with another document, such as `restarted()` with another seed.
  void replace(Document document, std::string label, Gesture gesture = 0);
  void set_marks(Marks marks, std::string label);
  /// As part of the edit that has just been made.
  void amend_marks(Marks marks);
  /// For a timeline that has been changed from outside since a `replace`: it counts as edited.
  void touch() { record(std::nullopt, 0); }
  /// The document that starts again at tick 0 with the present parameters and arrangement and the newest
  /// code, without the play. Other work that lies ahead stays at its own ticks.
  Document restarted() const;
  /// Moves the edits to code that lie ahead back to this tick, as one step. False if there are none.
  bool bring_code_back();

  /// Empty when there is nothing to undo or redo.
  std::string undo_label() const { return undo_.empty() ? "" : undo_.back().label; }
  std::string redo_label() const { return redo_.empty() ? "" : redo_.back().label; }
  void undo() { travel(undo_, redo_); }
  void redo() { travel(redo_, undo_); }
  /// Names the document's content: it comes back when an edit is undone. 0 before any edit.
  std::uint64_t revision() const { return revision_; }
  /// Names the step that an undo would take back; 0 if there is none.
  std::uint64_t last_step() const { return undo_.empty() ? 0 : undo_.back().id; }
  /// Whether a step that `last_step` named stands: it has not been undone, or has been redone.
  bool is_in_effect(std::uint64_t step) const;

 private:
  /// The other side of an edit: a whole document, or the events after the first `kept`.
  struct Step {
    std::string label;
    std::uint64_t revision = 0;
    Tick tick = 0;
    std::size_t kept = 0;
    Events tail;
    std::optional<Document> document;
    std::optional<Marks> marks;          ///< If set, nothing else changed.
    std::uint64_t id = 0;                ///< The revision that it first made.
    std::optional<Marks> amended_marks;  ///< If they changed with the rest.
  };

  void add(Event event, Gesture gesture);
  Step events_step(std::string label, std::size_t kept) const;
  bool continues(Gesture gesture) const { return gesture != 0 && gesture == gesture_; }
  bool supersedes(const Event& event, std::size_t index) const;
  Events later_events_outliving(const Event& edit) const;
  void record(std::optional<Step> step, Gesture gesture);
  void travel(std::deque<Step>& from, std::deque<Step>& to);

  Timeline& timeline_;
  std::deque<Step> undo_;
  std::deque<Step> redo_;
  Gesture gesture_ = 0;
  bool keeps_later_events_ = false;
  std::uint64_t revision_ = 0;
  std::uint64_t revisions_made_ = 0;
  std::uint64_t last_forgotten_step_ = 0;
};

}  // namespace sandpit::sim
