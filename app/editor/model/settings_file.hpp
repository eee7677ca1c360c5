#pragma once

#include "app/editor/model/settings.hpp"

namespace sandpit::app::editor {

/// Where the settings are kept. Whatever it could not understand in that file is never lost.
class SettingsFile {
 public:
  explicit SettingsFile(std::string folder);

  /// Never throws: whatever cannot be read is left at its default, with a warning.
  Settings load(Warnings& warnings);
  /// Does nothing unless they have changed. It gives up after one failure, which it logs.
  void save(const Settings& settings);

 private:
  /// Returns the copy's path. Throws InputError.
  std::string keep_a_copy() const;

  std::string folder_;
  std::string path_;
  std::string saved_text_;
  bool may_write_ = true;
};

}  // namespace sandpit::app::editor
