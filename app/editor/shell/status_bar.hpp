#pragma once

#include "app/base/log.hpp"
#include "app/editor/shell/editor.hpp"

namespace sandpit::app::editor {

/// The line at the foot of the window. A new warning or error takes it over, and grows it as far as it needs.
class StatusBar {
 public:
  /// Call before the others in each frame.
  void follow_log(std::size_t first_message);
  /// For one that has been mended.
  void dismiss_error();
  float height() const;
  /// Returns how soon it will look different with no further input, if it will.
  std::optional<double> draw(Editor& editor, double own_seconds);
  const std::string& message() const { return message_.text; }

 private:
  void draw_warning(Bounds area);
  static float warning_width();

  std::size_t seen_ = 0;
  std::size_t first_message_ = 0;  ///< Of the log's entries, the first that is about the document.
  log::Entry message_;
  Stopwatch message_age_;
  Stopwatch since_current_;
};

}  // namespace sandpit::app::editor
