#pragma once

#include <deque>
#include <functional>

#include "sandpit/core/base/text.hpp"

namespace sandpit::app::editor {

struct FileRequest {
  std::string title;
  Names extensions;  ///< The files to list; when saving, the first is added to a name without one.
  /// Set to save, and empty to open.
  std::string suggested_name;
};

/// Modal dialogs, shown one at a time in the order asked for.
class Dialogs {
 public:
  struct Choice {
    const char* label;
    std::function<void()> run;
  };

  /// Enter takes the first choice, and Esc the last.
  void ask(std::string title, std::string message, std::vector<Choice> choices);
  /// One of a list of the user's own names.
  void choose(std::string title, std::string message, Names choices,
              std::function<void(const std::string&)> chosen);
  void choose_file(FileRequest request, std::function<void(const std::string&)> chosen);
  /// `body` draws the content, and returns true when it is done.
  void show(std::string title, std::function<bool()> body);

  bool is_open() const { return !queue_.empty(); }
  /// Empty if none is open.
  std::string title() const { return is_open() ? queue_.front().title : ""; }
  void draw(bool enter, bool escape, int rows);
  /// For a dialog's body: the keys of this frame.
  bool enter_pressed() const { return enter_; }
  bool escape_pressed() const { return escape_; }
  /// By the Down and Up keys.
  int rows_moved() const { return rows_; }

 private:
  struct Dialog {
    std::string title;
    std::function<bool()> body;
  };

  std::deque<Dialog> queue_;
  std::string folder_;  ///< Where the file browser was last.
  bool enter_ = false;
  bool escape_ = false;
  int rows_ = 0;
};

}  // namespace sandpit::app::editor
