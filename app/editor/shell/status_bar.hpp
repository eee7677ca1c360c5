#pragma once

#include "app/base/log.hpp"
#include "app/editor/shell/editor.hpp"

namespace sandpit::app::editor {

/// The line at the foot of the window, and the toast that shows a new warning or error above it.
class StatusBar {
 public:
  static float height();
  /// Returns how soon it will look different with no further input, if it will.
  std::optional<double> draw(Editor& editor, double own_seconds);
  const std::string& message() const { return message_.text; }

 private:
  void follow_log(std::size_t first_message);
  void draw_toast();

  std::size_t seen_ = 0;
  std::size_t first_message_ = 0;  ///< Of the log's entries, the first that is about the document.
  log::Entry message_;
  Stopwatch message_age_;
  Stopwatch since_current_;
};

}  // namespace sandpit::app::editor
