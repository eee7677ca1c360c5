#pragma once

#include "app/editor/model/questions.hpp"

namespace sandpit::app::editor {

/// The body of the open and save dialogs.
class FileBrowser {
 public:
  enum class Result : std::uint8_t { open, chosen, cancelled };

  /// An empty `folder` is the working one.
  FileBrowser(FileRequest request, const std::string& folder);

  Result draw(bool enter, bool escape);
  const std::string& folder() const { return folder_; }
  /// Of the name as it stands.
  std::string path() const;

 private:
  struct Entry {
    std::string name;
    bool is_folder = false;
  };

  bool is_saving() const { return !request_.suggested_name.empty(); }
  void go_to(const std::string& folder);
  /// Returns whether a file was double-clicked.
  bool draw_entries();
  Result confirm();

  FileRequest request_;
  std::string folder_;
  std::string name_;
  std::vector<Entry> entries_;
  std::string problem_;
  std::string agreed_to_replace_;
  bool all_files_ = false;
  bool focus_name_ = true;
};

}  // namespace sandpit::app::editor
