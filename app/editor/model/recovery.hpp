#pragma once

#include <list>
#include <string>
#include <vector>

#include "sandpit/core/platform/folders.hpp"

namespace sandpit::app::editor {

/// Autosaves. Each running editor has a folder that it keeps locked. The system drops the lock when the
/// process dies, so a folder that can be locked belongs to an editor that crashed. In a browser the
/// page holds the locks, and shows the program only the folders of tabs that have ended.
class Recovery {
 public:
  explicit Recovery(std::string root);
  Recovery(const Recovery&) = delete;
  Recovery& operator=(const Recovery&) = delete;
  /// Removes this editor's folder if it is empty: only `discard_own` gives up work.
  ~Recovery();

  /// Where to autosave a scene. Throws InputError if the folder cannot be made.
  std::string path_for(const std::string& scene);
  void discard_own();

  /// Scene files left by crashed editors, newest first, but that a tab's own from before a reload lead. They
  /// stay locked, so that only one editor offers them.
  const std::vector<std::string>& orphans() const { return orphans_; }
  /// Removes it, and the files beside it that are called SCENE.json.SOMETHING.
  void discard(const std::string& orphan);

 private:
  bool lock(const std::string& folder);

  std::string root_;
  std::string own_folder_;
  std::list<platform::FolderLock> locks_;
  std::vector<std::string> orphans_;
};

}  // namespace sandpit::app::editor
