#pragma once

#include "app/editor/model/code_text.hpp"
#include "app/editor/model/lua_syntax.hpp"
#include "app/editor/ui/theme.hpp"

namespace sandpit::app::editor {

/// Draws a script in colour, with line numbers, and lets the mouse select in it.
class CodeView {
 public:
  struct Marks {
    bool has_cursor = false;
    int faulty_line = -1;  ///< From 0.
    std::string sought;    ///< Its matches are lit.
  };

  /// Returns whether it was clicked.
  bool draw(CodeText& code, Vec2 size, const Marks& marks);
  /// Scrolls to the cursor when it is next drawn, as it does whenever that has moved.
  void centre_cursor() { wants_centre_ = true; }

  // These are as it was last drawn.
  int lines_in_view() const;
  Bounds bounds() const { return bounds_; }
  /// The top left corner of a letter, on the screen.
  Vec2 corner_of(const CodeText& code, std::size_t place) const;
  double line_height() const { return letter_.y; }
  /// Of the letter that the mouse rests on, if it does on one.
  std::optional<std::size_t> pointed() const { return pointed_; }

 private:
  void follow_text(const CodeText& code, const std::string& sought);
  void keep_cursor_in_view(const CodeText& code, double gutter);
  std::size_t place_under_mouse(const CodeText& code) const;
  void handle_mouse(CodeText& code);
  void fill_between(const CodeText& code, int line, std::size_t from, std::size_t to, ImU32 color) const;
  void draw_line(const CodeText& code, int line, const Marks& marks) const;
  void draw_letters(const CodeText& code, int line) const;

  // Of the text at that revision.
  int revision_ = -1;
  std::vector<Syntax> syntax_;
  int widest_columns_ = 0;
  std::string sought_;
  std::vector<std::size_t> matches_;

  Bounds bounds_;
  Vec2 origin_;  ///< Of the first letter, on the screen.
  Vec2 letter_{1, 1};
  std::optional<std::size_t> pointed_;
  std::size_t shown_cursor_ = 0;
  bool wants_centre_ = false;
  bool is_selecting_ = false;
};

}  // namespace sandpit::app::editor
