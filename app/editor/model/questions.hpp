#pragma once

#include <functional>

#include "sandpit/core/io/read_options.hpp"

namespace sandpit::app::editor {

struct FileRequest {
  std::string title;
  Names extensions;  ///< The files to list; when saving, the first is added to a name without one.
  /// Set to save, and empty to open.
  std::string suggested_name;
  bool wants_folder = false;
  std::string own_file;  ///< Of the scene that is being saved, if that is what this is for.
};

/// How the model asks the user. An answer comes later, on the window's thread, or never if they cancel.
class Questions {
 public:
  struct Choice {
    const char* label;
    std::function<void()> run;
  };

  virtual ~Questions() = default;
  /// Enter takes the first choice, and Esc the last.
  virtual void ask(std::string title, std::string message, std::vector<Choice> choices) = 0;
  /// One of a list of the user's own names.
  virtual void choose(std::string title, std::string message, Names choices,
                      std::function<void(const std::string&)> chosen) = 0;
  /// What a file leaves to the user. They give one or more of its choices.
  virtual void answer(std::string title, const io::Question& question,
                      std::function<void(const Names&)> chosen) {
    choose(std::move(title), question.text, question.choices,
           [chosen = std::move(chosen)](const std::string& one) { chosen({one}); });
  }
  virtual void choose_file(FileRequest request, std::function<void(const std::string&)> chosen) = 0;
  /// As `ask`, with a picture of what is in that scene file.
  virtual void ask_about_scene(std::string title, std::string message, const std::string& /*scene_file*/,
                               std::vector<Choice> choices) {
    ask(std::move(title), std::move(message), std::move(choices));
  }

  /// `chosen` gets only a path with one of the request's extensions, which decides the format; and never
  /// that of an open scene, but for its `own_file`.
  void choose_file_to_save(const FileRequest& request, const std::function<void(const std::string&)>& chosen);
  /// Writes at once if there are no `losses`, and otherwise only if the user agrees to them.
  void confirm_losses(const Names& losses, const std::function<void()>& write);

  /// Set by whoever holds the open scenes.
  std::function<Names()> files_of_open_scenes;

 private:
  bool is_an_open_scene(const std::string& path) const;
};

}  // namespace sandpit::app::editor
