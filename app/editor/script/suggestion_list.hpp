#pragma once

#include "app/editor/model/code_text.hpp"
#include "app/editor/model/completion.hpp"
#include "app/editor/shell/window.hpp"

namespace sandpit::app::editor {

/// The names that are offered below the one that is being typed, with help on the marked one.
class SuggestionList {
 public:
  /// For the name at the cursor. Unless it `was_asked_for`, it waits for a dot, a colon or two letters.
  void offer(const CodeText& code, std::span<const sim::ScriptWord> words, bool was_asked_for);
  void close() { suggestions_.clear(); }
  bool is_open() const { return !suggestions_.empty(); }
  /// Up and Down choose, Tab takes, and Esc closes. Enter takes too, unless the name is whole or only one of
  /// the script's own. Returns whether the key was its own.
  bool press(CodeText& code, Chord chord);
  /// Under or above `line`, which begins where the name does.
  void draw(CodeText& code, Bounds line);
  bool contains(Vec2 point) const { return is_open() && bounds_.contains(point); }

 private:
  void take(CodeText& code);

  std::vector<Suggestion> suggestions_;
  int marked_ = 0;
  bool is_meant_ = false;  ///< The user has asked for the list, or moved in it.
  Bounds bounds_;
};

}  // namespace sandpit::app::editor
