#pragma once

#include "app/editor/shell/editor.hpp"
#include "app/editor/ui/picture_view.hpp"

namespace sandpit::app::editor {

/// Selects, drags and picks the things that a scene lists, with the left button and no tool.
class StageInput {
 public:
  /// Says whether the press is its own. It is then to get each `move`, and the `release`.
  bool press(Editor& editor, Workspace& work, const Screen& screen);
  void move(Workspace& work, const Screen& screen);
  void release(Workspace& work, const Screen& screen);
  /// For a click that was not its own: it may have been on a zone or a route.
  static void click(Editor& editor, Workspace& work, const Screen& screen);
  /// Call straight after the viewport's button, as for `draw`.
  static void take_keys(Editor& editor, Workspace& work, const Screen& screen);
  void draw(const Workspace& work, const Screen& screen) const;

 private:
  enum class Mode : std::uint8_t { idle, held, dragging, boxing };

  bool take_grip(const Workspace& work, const Screen& screen);

  Mode mode_ = Mode::idle;
  Names dragged_;
  int grip_ = -1;
  Vec2 pressed_at_;
  Vec2 anchor_;  ///< Of the first that is dragged, at the press.
  Vec2 sent_;
  sim::History::Gesture gesture_ = 0;
};

}  // namespace sandpit::app::editor
