#pragma once

#include "app/editor/model/frame.hpp"
#include "sandpit/core/edit/history.hpp"

namespace sandpit::app::editor {

/// Which trees run when the user plays on from the past: the newest, or each as it was recorded.
class CodeRule {
 public:
  CodeRule(const sim::Timeline& timeline, sim::History& history) : timeline_(timeline), history_(history) {}

  /// The timeline has gone back, by a seek or an undo.
  void note_rewind();
  /// The user has edited a tree, or restarted, or asked for it.
  void use_newest();
  void use_recorded() { mode_ = Mode::recorded; }

  /// Call before playing on. Returns whether that changed the document.
  bool prepare_to_play();
  /// The history's last step has moved code back to the timeline's tick.
  void note_move();
  /// If undoing once would take such a move back: the tick from which the two runs differ.
  std::optional<sim::Tick> undoable_move() const;

  void show(Frame& frame) const;

 private:
  enum class Mode : std::uint8_t {
    just_opened,  ///< A file plays as it was recorded, until the user first goes back.
    newest,
    recorded,
  };
  struct Move {
    std::uint64_t revision;
    sim::Tick tick;
  };

  const sim::Timeline& timeline_;
  sim::History& history_;
  Mode mode_ = Mode::just_opened;
  bool may_have_code_ahead_ = true;  ///< Spares each tick of play a look through the later events.
  std::optional<Move> move_;
};

}  // namespace sandpit::app::editor
