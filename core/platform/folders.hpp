#pragma once

#include <cstdint>
#include <string>

namespace sandpit::platform {

std::string home_folder();
/// sandpit's own folders under `$XDG_CONFIG_HOME`, `$XDG_STATE_HOME` and `$XDG_DATA_HOME`, or their defaults.
/// On Windows they are under `%APPDATA%`, but the state under `%LOCALAPPDATA%`.
std::string config_folder();
std::string state_folder();
std::string data_folder();
/// Throws InputError.
std::string temporary_folder();
/// By its path under /usr/share/fonts; the browser's and Windows' programs carry theirs. Empty if there is
/// none.
std::string read_font(const std::string& name);

/// Makes it, with any that are missing above it, and closes it to other users. A failure shows when something
/// is written there.
void make_private_folder(const std::string& folder);
/// A new private one in `parent`, whose name starts with `prefix`. Throws InputError.
std::string make_unique_folder(const std::string& parent, const std::string& prefix);

/// The system drops it when the process dies, however that happens.
class FolderLock {
 public:
  explicit FolderLock(const std::string& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  /// False if someone else has it, or there is no such folder.
  bool is_held() const { return is_held_; }

 private:
  std::intptr_t handle_ = -1;
  bool is_held_ = false;
};

}  // namespace sandpit::platform
