#pragma once

#include <deque>
#include <functional>

#include "app/editor/model/questions.hpp"
#include "sandpit/core/math/vec2.hpp"

namespace sandpit::app::editor {

/// Modal dialogs, shown one at a time in the order asked for.
class Dialogs final : public Questions {
 public:
  using Painter = std::function<void(Bounds)>;

  /// For `ask_about_scene`.
  std::function<Painter(const std::string& path)> painter_of_scene_file;

  void ask(std::string title, std::string message, std::vector<Choice> choices) override;
  void ask_about_scene(std::string title, std::string message, const std::string& scene_file,
                       std::vector<Choice> choices) override;
  void choose(std::string title, std::string message, Names choices,
              std::function<void(const std::string&)> chosen) override;
  void answer(std::string title, const io::Question& question,
              std::function<void(const Names&)> chosen) override;
  void choose_file(FileRequest request, std::function<void(const std::string&)> chosen) override;
  /// `body` draws the content, and returns true when it is done.
  void show(std::string title, std::function<bool()> body);

  /// Until the user has chosen a file, the browser starts in this one's folder. It may be empty.
  void start_beside(std::string file) { document_file_ = std::move(file); }

  /// Their bodies may hold documents open.
  void drop_all() {
    queue_.clear();
    last_painter_ = {};
  }

  bool is_open() const { return !queue_.empty(); }
  /// ImGui hides a new dialog while it measures it. One that no input has caused must ask for those frames.
  bool needs_frames() const { return is_open() && frames_drawn_ < frames_to_appear; }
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

  /// The message, and a button for each choice. Returns whether one was taken.
  bool draw_question(const std::string& message, const std::vector<Choice>& choices) const;

  static constexpr int frames_to_appear = 3;

  std::deque<Dialog> queue_;
  Painter last_painter_;  ///< It outlasts its dialog, whose last frame still shows its textures.
  int frames_drawn_ = 0;  ///< Of the first, up to `frames_to_appear`.
  std::string folder_;    ///< Where the file browser was last.
  std::string document_file_;
  bool enter_ = false;
  bool escape_ = false;
  int rows_ = 0;
};

}  // namespace sandpit::app::editor
