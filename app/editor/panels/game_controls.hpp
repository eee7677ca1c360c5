#pragma once

#include "app/editor/panels/viewport_input.hpp"

namespace sandpit::app::editor {

/// Turns the keys, the mouse and a gamepad into steering, for any scene that has a "steer" command, and into
/// dashes for a game.
class GameControls {
 public:
  /// Call straight after the viewport's button.
  void handle(const Editor& editor, Workspace& work, const Screen& screen);

 private:
  std::optional<Vec2> pointer_direction(const Editor& editor, const Workspace& work, const Screen& screen);

  Vec2 steering_;
  bool was_dashing_ = false;
  bool was_restarting_ = false;
  bool follows_pointer_ =
      false;  ///< In play mode: the mouse has moved since a key or the stick was last used.
  sim::Tick seen_tick_ = 0;
  bool must_resend_ = false;  ///< The scene has forgotten the direction that is held.
};

/// A game's gauges, banner and standings, over the viewport.
void draw_hud(const Workspace& work, Bounds area);

}  // namespace sandpit::app::editor
