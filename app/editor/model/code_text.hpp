#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sandpit::app::editor {

/// A Lua script that is being typed in: its text, its selection, and its own undo. Places are in bytes, and
/// lines and columns count from 0. A column is one letter wide.
class CodeText {
 public:
  enum class Move : std::uint8_t { left, right, word_left, word_right, line_start, line_end, start, end };

  const std::string& text() const { return text_; }
  /// Takes another text, with no undo. The cursor stays in its line.
  void reset(std::string_view text);
  /// Changes whenever the text does.
  int revision() const { return revision_; }

  int line_count() const { return static_cast<int>(line_starts_.size()); }
  std::size_t line_start(int line) const { return line_starts_[line]; }
  /// Without its line end.
  std::string_view line(int line) const;
  int line_of(std::size_t place) const;
  int column_of(std::size_t place) const;
  /// The nearest that there is.
  std::size_t place_at(int line, int column) const;
  static int column_after(int column, char first_byte);

  std::size_t cursor() const { return cursor_; }
  std::size_t selection_start() const { return std::min(cursor_, anchor_); }
  std::size_t selection_end() const { return std::max(cursor_, anchor_); }
  std::string_view selected() const;
  /// With `extends`, the other end of the selection stays where it is.
  void move_to(std::size_t place, bool extends = false);
  void move(Move move, bool extends);
  void move_lines(int lines, bool extends);
  void select(std::size_t from, std::size_t to);
  void select_word_at(std::size_t place);

  /// In place of the selection.
  void insert(std::string_view text);
  /// The same for one letter. A word that closes a block, such as `end`, moves its line out.
  void type(std::string_view letter);
  /// It keeps the indent, and adds to it after a line that opens a block.
  void break_line();
  /// The selection; or if there is none, as far as that move goes.
  void erase(Move move);
  /// These act on each line of the selection.
  void indent();
  void unindent();
  void toggle_comment();
  void undo();
  void redo();

  /// Selects the next match after the selection, or the one before it, going round the end. Case counts only
  /// if `wanted` has a capital. Returns whether there is one.
  bool find(std::string_view wanted, bool backward = false);
  std::vector<std::size_t> places_of(std::string_view wanted) const;
  /// If the selection is a match, replaces it. Then finds the next.
  void replace_match(std::string_view wanted, std::string_view replacement);
  /// As one undo step. Returns how many there were.
  int replace_all(std::string_view wanted, std::string_view replacement);

 private:
  struct Change {
    std::size_t at = 0;
    std::string removed;
    std::string inserted;
    std::size_t cursor = 0;  ///< Before it.
  };

  std::size_t place_after(Move move) const;
  std::size_t next_letter(std::size_t place) const;
  std::size_t previous_letter(std::size_t place) const;
  std::string_view indent_of(int number) const;
  std::string indent_unit() const;
  /// That of the line which opens the block that this one closes.
  std::optional<std::string> indent_of_opener(int number) const;
  template <class Rewrite>
  void rewrite_lines(const Rewrite& rewrite);
  /// With undo. The cursor goes to the end of `text`.
  void replace(std::size_t from, std::size_t to, std::string_view text);
  void splice(std::size_t at, std::size_t length, std::string_view text);

  std::string text_;
  std::vector<std::size_t> line_starts_{0};
  std::size_t cursor_ = 0;
  std::size_t anchor_ = 0;
  std::optional<int> wanted_column_;  ///< While it moves up and down through shorter lines.
  std::vector<Change> undo_;
  std::vector<Change> redo_;
  bool is_typing_a_word_ = false;  ///< So that a word is one undo step.
  int revision_ = 0;
};

}  // namespace sandpit::app::editor
