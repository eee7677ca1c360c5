#include "sandpit/core/platform/folders.hpp"

#include <random>

#include "sandpit/core/base/text.hpp"
#include "sandpit/core/platform/files.hpp"
#include "sandpit/core/platform/windows/handles.hpp"

namespace sandpit::platform {
namespace {

std::string folder_named_by(const wchar_t* variable) {
  const wchar_t* folder = _wgetenv(variable);
  return folder != nullptr ? std::filesystem::path(folder).generic_string() : ".";
}

}  // namespace

std::string home_folder() { return folder_named_by(L"USERPROFILE"); }
std::string config_folder() { return folder_named_by(L"APPDATA") + "/sandpit"; }
std::string state_folder() { return folder_named_by(L"LOCALAPPDATA") + "/sandpit"; }
std::string data_folder() { return config_folder(); }

// What lies in a user's profile is closed to others already.
void make_private_folder(const std::string& folder) {
  std::error_code shows_when_writing;
  std::filesystem::create_directories(folder, shows_when_writing);
}

std::string make_unique_folder(const std::string& parent, const std::string& prefix) {
  make_private_folder(parent);
  std::random_device device;
  const std::string folder =
      cat(parent, "/", prefix, hex_text(std::uniform_int_distribution<std::uint64_t>()(device)));
  if (CreateDirectoryW(std::filesystem::path(folder).c_str(), nullptr) == 0)
    throw_file_error(parent, "make a folder in it", last_error());
  return folder;
}

/// A folder cannot be locked here, but the first to make an event that is named after it can tell.
FolderLock::FolderLock(const std::string& folder) {
  const BY_HANDLE_FILE_INFORMATION identity = information_on(folder);
  if ((identity.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0) return;
  const std::string name = cat("Global\\sandpit-", identity.dwVolumeSerialNumber, "-",
                               identity.nFileIndexHigh, "-", identity.nFileIndexLow);
  HANDLE event = CreateEventA(nullptr, TRUE, FALSE, name.c_str());
  is_held_ = event != nullptr && GetLastError() != ERROR_ALREADY_EXISTS;
  if (is_held_) {
    handle_ = reinterpret_cast<std::intptr_t>(event);
  } else if (event != nullptr) {
    CloseHandle(event);
  }
}

FolderLock::~FolderLock() {
  if (is_held_) CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

std::string read_font(const std::string& name) {
  HRSRC found = FindResourceA(nullptr, name.c_str(), reinterpret_cast<LPCSTR>(RT_RCDATA));
  if (found == nullptr) return {};
  return {static_cast<const char*>(LockResource(LoadResource(nullptr, found))),
          SizeofResource(nullptr, found)};
}

}  // namespace sandpit::platform
