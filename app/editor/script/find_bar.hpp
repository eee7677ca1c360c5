#pragma once

#include "app/editor/model/code_text.hpp"
#include "app/editor/shell/editor.hpp"

namespace sandpit::app::editor {

/// The row above a script that finds, replaces, or goes to a line.
class FindBar {
 public:
  /// It starts with the text that is selected.
  void open_for_text(const CodeText& code);
  void open_for_line();
  void close() { mode_ = Mode::closed; }
  bool is_open() const { return mode_ != Mode::closed; }
  /// Whether one of its boxes has the keyboard, or is about to.
  bool has_keys() const { return is_open() && (has_keys_ || frames_to_focus_ > 0); }
  /// Empty unless it is open for a text.
  std::string sought() const { return mode_ == Mode::text ? sought_ : ""; }
  void find_again(CodeText& code, bool backward) const { code.find(sought_, backward); }

  /// Returns whether it has moved the cursor.
  bool draw(CodeText& code);

 private:
  enum class Mode : std::uint8_t { closed, text, line };

  /// Returns whether Enter was pressed in it.
  bool draw_box(const char* id, std::string& text, const std::string& placeholder, bool is_first);
  void draw_for_text(CodeText& code);
  void draw_for_line(CodeText& code);

  Mode mode_ = Mode::closed;
  std::string sought_;
  std::string replacement_;
  std::string line_;
  int frames_to_focus_ = 0;  ///< ImGui takes two to move the keyboard.
  bool has_keys_ = false;
};

}  // namespace sandpit::app::editor
