#pragma once

#include <windows.h>

#include <cerrno>
#include <filesystem>
#include <string>

namespace sandpit::platform {

/// The value of errno that stands for the last failure of a call to Windows.
inline int last_error() {
  const std::error_condition known =
      std::system_category().default_error_condition(static_cast<int>(GetLastError()));
  return known.category() == std::generic_category() ? known.value() : EIO;
}

/// As on other systems, an open file can still be written, replaced or removed by others.
inline HANDLE open_shared(const std::string& path, DWORD access, DWORD creation,
                          DWORD flags = FILE_ATTRIBUTE_NORMAL) {
  return CreateFileW(std::filesystem::path(path).c_str(), access,
                     FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, creation, flags,
                     nullptr);
}

/// All zero if there is no such file.
inline BY_HANDLE_FILE_INFORMATION information_on(const std::string& path) {
  BY_HANDLE_FILE_INFORMATION information{};
  HANDLE file = open_shared(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  if (file == INVALID_HANDLE_VALUE) return information;
  GetFileInformationByHandle(file, &information);
  CloseHandle(file);
  return information;
}

inline std::int64_t joined_halves(DWORD high, DWORD low) {
  return static_cast<std::int64_t>(std::uint64_t{high} << 32 | low);
}

}  // namespace sandpit::platform
