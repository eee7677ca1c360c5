#pragma once

#include "app/editor/panels/stage_input.hpp"
#include "app/editor/shell/editor.hpp"
#include "app/editor/ui/picture_view.hpp"

namespace sandpit::app::editor {

/// Call straight after a viewport's button.
void zoom_with_wheel(Workspace& work, const Screen& screen);

/// Turns the mouse into camera moves, selections and the current tool's commands.
class ViewportInput {
 public:
  /// Call straight after the viewport's button.
  void handle(Editor& editor, Workspace& work, const Screen& screen);
  /// What the tool is about to do.
  void draw_preview(const Workspace& work, const Screen& screen) const;

 private:
  enum class Mode : std::uint8_t { idle, undecided, pan, tool, stage };

  void press(Editor& editor, Workspace& work, const Screen& screen);
  void move(Workspace& work, const Screen& screen, const std::vector<Vec2>& trail);
  void release(Editor& editor, Workspace& work, const Screen& screen);
  void send(Workspace& work, Vec2 from, Vec2 to);

  Mode mode_ = Mode::idle;
  sim::ToolSpec tool_;  ///< Of the drag under way: the chosen one, its eraser, or a handle's.
  sim::History::Gesture gesture_ = 0;
  Vec2 pressed_at_;
  Vec2 last_at_;
  Value last_command_;
  StageInput stage_;
};

}  // namespace sandpit::app::editor
