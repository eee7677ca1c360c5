#pragma once

#include <functional>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit::bt {
struct Library;
}

namespace sandpit::io {

struct ReadOptions;

/// What a file leaves to the user, such as which of its layers holds the walls.
struct Question {
  std::string text;
  Names choices;
  std::string ReadOptions::* answer = nullptr;  ///< Where the choice goes, for the next try.
};

struct ReadOptions {
  std::string wall_layer;  ///< Of a Tiled map.
  int threshold = 128;     ///< A PNG's pixel is a wall if it is darker.
  int wall_value = 1;      ///< In a grid of digits, which of 0 and 1 is the wall; the other is ground.
  std::string main_tree;   ///< Of an XML file that has several.
  /// Of the file itself, for its includes. Without one, it may include nothing.
  std::string path;
  /// An XML tree's nodes that are not in it become placeholders. Null is the standard library.
  const bt::Library* library = nullptr;
  /// Hears of a question, just before the InputError that asks it.
  std::function<void(const Question&)> on_question;

  /// `option` is the command line's way to answer.
  [[noreturn]] void ask(const Question& question, std::string_view option) const {
    if (on_question) on_question(question);
    Names quoted;
    for (const std::string& choice : question.choices) quoted.push_back(quote(choice));
    throw InputError(cat(question.text, " Choose one with ", option, " NAME: ", join(quoted)));
  }
};

}  // namespace sandpit::io
