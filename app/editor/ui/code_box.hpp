#pragma once

#include "app/editor/ui/theme.hpp"

namespace sandpit::app::editor::ui {

/// A box for source code, with line numbers. A new line keeps the indent of the last.
class CodeBox {
 public:
  /// While the user is typing in it, returns the text as it now is. `version` must change whenever `text`
  /// does for another reason. `marked_line` counts from 1; 0 marks none.
  std::optional<std::string> draw(const std::string& text, int version, Vec2 size, int marked_line);
  void scroll_to(int line) { sought_line_ = line; }

 private:
  static int follow_typing(ImGuiInputTextCallbackData* data);
  void keep_cursor_in_view(std::string_view text, float gutter);

  int cursor_ = 0;  ///< In bytes, as are the next two.
  int shown_cursor_ = 0;
  int length_ = 0;
  int sought_line_ = 0;
};

}  // namespace sandpit::app::editor::ui
