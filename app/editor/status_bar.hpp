#pragma once

#include "app/editor/editor.hpp"
#include "app/log.hpp"

namespace sandpit::app::editor {

/// The line at the foot of the window, and the toast that shows a new warning or error above it.
class StatusBar {
 public:
  static float height();
  /// Returns how soon it will look different with no further input, if it will.
  std::optional<double> draw(Editor& editor, double own_seconds);

 private:
  void follow_log();
  void draw_toast();

  std::size_t seen_ = 0;
  log::Entry message_;
  Stopwatch message_age_;
  Stopwatch since_current_;
};

}  // namespace sandpit::app::editor
