#pragma once

#include <set>

#include "app/editor/panels/viewport_input.hpp"

namespace sandpit::app::editor {

/// Turns the keys, the mouse and a gamepad into the actions that a scene declares.
class GameControls {
 public:
  /// Call straight after the viewport's button.
  void handle(const Editor& editor, Workspace& work, const Screen& screen);

 private:
  std::optional<Vec2> pointer_direction(const Editor& editor, const Workspace& work, const Screen& screen);

  void steer(const Editor& editor, Workspace& work, const Screen& screen, const Gamepad& pad);
  void press_buttons(const Editor& editor, Workspace& work, const Gamepad& pad);

  /// Those that were down with Ctrl. They are a shortcut until they come up, even if Ctrl does so first.
  std::set<int> taken_letters_;
  Vec2 steering_;
  std::array<bool, sim::max_buttons> were_down_{};
  bool was_restarting_ = false;
  bool follows_pointer_ =
      false;  ///< In play mode: the mouse has moved since a key or the stick was last used.
  sim::Tick seen_tick_ = 0;
  bool must_resend_ = false;  ///< The scene has forgotten the direction that is held.
};

/// The scene's, and a game's best score.
std::vector<sim::Picture::Gauge> gauges_of(const Workspace& work);
/// That a game is paused, or how a game on a map has ended.
void add_game_notices(const Workspace& work, std::vector<sim::Picture::Notice>& notices);
/// A game's banner and standings, over the viewport.
void draw_hud(const Workspace& work, Bounds area);

}  // namespace sandpit::app::editor
