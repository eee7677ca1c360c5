#pragma once

#include "app/editor/model/settings.hpp"
#include "sandpit/core/platform/files.hpp"

namespace sandpit::app::editor {

/// Where the settings are kept. Whatever it could not understand in that file is never lost. Several
/// editors can share the file, since each writes only what its own user has changed.
class SettingsFile {
 public:
  explicit SettingsFile(std::string folder);

  /// Never throws: whatever cannot be read is left at its default, with a warning.
  Settings load(Warnings& warnings);
  /// Does nothing unless they have changed. It gives up after one failure, which it logs.
  void save(const Settings& settings);
  /// Once they are saved, gives them the recent files of the other editors too.
  void share_recent_files(Settings& settings);
  /// Has the next save write which document is open, even though that has not changed.
  void claim_last_open();

 private:
  void read(Warnings& warnings);
  /// If another editor has written the file.
  void read_again();
  /// Returns the copy's path. Throws InputError.
  std::string keep_a_copy() const;

  std::string folder_;
  std::string path_;
  Settings stored_;  ///< What the file holds.
  platform::FileVersion stored_version_{};
  Settings saved_;  ///< This editor's, at the last load or save.
  std::string saved_text_;
  bool may_write_ = true;
};

}  // namespace sandpit::app::editor
