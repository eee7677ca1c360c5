#include "sandpit/core/platform/files.hpp"

#include <fcntl.h>
#include <io.h>

#include <algorithm>

#include "sandpit/core/platform/folders.hpp"
#include "sandpit/core/platform/input_file.hpp"
#include "sandpit/core/platform/input_guard.hpp"
#include "sandpit/core/platform/windows/handles.hpp"

namespace sandpit::platform {
namespace {

HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

int descriptor_for(HANDLE file, const std::string& name, const char* action, int flags = 0) {
  if (file != INVALID_HANDLE_VALUE)
    return _open_osfhandle(reinterpret_cast<std::intptr_t>(file), _O_BINARY | flags);
  const int error = last_error();
  std::error_code ignored;
  throw_file_error(name, action, std::filesystem::is_directory(name, ignored) ? EISDIR : error);
}

void write_all(int descriptor, std::string_view bytes, const std::string& name) {
  constexpr std::size_t most_at_once = std::size_t{1} << 30;
  while (!bytes.empty()) {
    const int written =
        _write(descriptor, bytes.data(), static_cast<unsigned>(std::min(bytes.size(), most_at_once)));
    if (written < 0) throw_file_error(name, "write", errno);
    bytes.remove_prefix(written);
  }
}

OVERLAPPED at_offset(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

int opened_without_a_name(const std::string& folder) {
  std::array<wchar_t, MAX_PATH> path{};
  if (GetTempFileNameW(std::filesystem::path(folder).c_str(), L"sp", 0, path.data()) == 0)
    throw_file_error(folder, "write", last_error());
  return descriptor_for(open_shared(std::filesystem::path(path.data()).string(), GENERIC_READ | GENERIC_WRITE,
                                    CREATE_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE),
                        folder, "write", _O_APPEND);
}

}  // namespace

std::string read_file(const std::string& path, std::size_t most_bytes) {
  const InputFile file(path);
  check_file_size(path, file.size(), most_bytes);
  std::string bytes;
  file.read(0, std::min<std::uint64_t>(file.size(), most_bytes), bytes);
  return bytes;
}

/// Devices, such as NUL and CON, and pipes.
bool is_stream(const std::string& path) {
  std::array<wchar_t, MAX_PATH> full{};
  GetFullPathNameW(std::filesystem::path(path).c_str(), full.size(), full.data(), nullptr);
  return std::wstring_view(full.data()).starts_with(LR"(\\.\)");
}

std::string link_target(const std::string& path) {
  constexpr DWORD longest_path = 1 << 15;
  std::error_code ignored;
  const std::string itself = std::filesystem::absolute(path, ignored).generic_string();
  const DWORD attributes = GetFileAttributesW(std::filesystem::path(path).c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0)
    return itself;
  HANDLE file = open_shared(path, 0, OPEN_EXISTING);
  std::wstring target(longest_path, L'\0');
  target.resize(GetFinalPathNameByHandleW(file, target.data(), longest_path, 0));
  CloseHandle(file);
  return target.empty() ? itself : std::filesystem::path(target).string();
}

FileVersion file_version(const std::string& path) {
  const BY_HANDLE_FILE_INFORMATION file = information_on(path);
  return {file.ftLastWriteTime.dwHighDateTime, file.ftLastWriteTime.dwLowDateTime,
          joined_halves(file.nFileSizeHigh, file.nFileSizeLow),
          joined_halves(file.nFileIndexHigh, file.nFileIndexLow)};
}

File::File(const std::string& path, Mode mode, const std::string& name) : name_(name.empty() ? path : name) {
  const DWORD creation = mode == Mode::create_new ? CREATE_NEW
                         : is_stream(path)        ? OPEN_EXISTING
                         : mode == Mode::append   ? OPEN_ALWAYS
                                                  : CREATE_ALWAYS;
  descriptor_ = descriptor_for(open_shared(path, GENERIC_WRITE, creation), name_, "write",
                               mode == Mode::append ? _O_APPEND : 0);
}

File::~File() { _close(descriptor_); }
void File::write(std::string_view bytes) { write_all(descriptor_, bytes, name_); }

void File::truncate(std::size_t size) {
  if (const int error = _chsize_s(descriptor_, static_cast<std::int64_t>(size)))
    throw_file_error(name_, "write", error);
}

void File::sync() {
  if (FlushFileBuffers(handle_of(descriptor_)) == 0) throw_file_error(name_, "write", last_error());
}

bool File::try_lock() const {
  // Here a lock keeps readers out too, so it is on a byte that no file reaches.
  OVERLAPPED place = at_offset(std::uint64_t{1} << 62);
  return LockFileEx(handle_of(descriptor_), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                    &place) != 0 ||
         GetLastError() != ERROR_LOCK_VIOLATION;
}

// Permissions are those that the folder hands down.
bool File::imitate(const std::string& path) const { return information_on(path).nNumberOfLinks <= 1; }

void replace_file(const std::string& source, const std::string& target, const std::string& name) {
  const std::filesystem::path from = source;
  const std::filesystem::path to = target;
  if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0) return;
  // That is atomic, but refuses a target that is open. This first moves the target aside.
  const std::filesystem::path aside = source + ".old";
  if (ReplaceFileW(to.c_str(), from.c_str(), aside.c_str(), 0, nullptr, nullptr) == 0) {
    const int error = last_error();
    MoveFileW(aside.c_str(), to.c_str());
    throw_file_error(name, "write", error);
  }
  DeleteFileW(aside.c_str());
}

void require_write_access(const std::string& path) {
  if (!is_stream(path))
    _close(descriptor_for(open_shared(path, GENERIC_WRITE, OPEN_EXISTING), path, "write"));
}

InputFile::InputFile(std::string name, int descriptor) : name_(std::move(name)), descriptor_(descriptor) {}
InputFile::InputFile(const std::string& path)
    : InputFile(path, descriptor_for(open_shared(path, GENERIC_READ, OPEN_EXISTING), path, "read")) {
  InputGuard::note_input(path);
}
InputFile::~InputFile() { _close(descriptor_); }

std::uint64_t InputFile::size() const {
  LARGE_INTEGER size{};
  if (GetFileSizeEx(handle_of(descriptor_), &size) == 0) throw_file_error(name_, "read", last_error());
  return size.QuadPart;
}

void InputFile::read(std::uint64_t offset, std::size_t count, std::string& out) const {
  const std::size_t start = out.size();
  out.resize(start + count);
  OVERLAPPED place = at_offset(offset);
  DWORD got = 0;
  if (ReadFile(handle_of(descriptor_), &out[start], static_cast<DWORD>(count), &got, &place) == 0 &&
      GetLastError() != ERROR_HANDLE_EOF)
    throw_file_error(name_, "read", last_error());
  out.resize(start + got);
}

bool InputFile::is_supplanted() const {
  BY_HANDLE_FILE_INFORMATION ours{};
  GetFileInformationByHandle(handle_of(descriptor_), &ours);
  const BY_HANDLE_FILE_INFORMATION named = information_on(name_);
  return named.nNumberOfLinks > 0 &&
         (named.nFileIndexHigh != ours.nFileIndexHigh || named.nFileIndexLow != ours.nFileIndexLow);
}

SpillFile::SpillFile() : SpillFile(temporary_folder()) {}
SpillFile::SpillFile(const std::string& folder) : InputFile(folder, opened_without_a_name(folder)) {}
void SpillFile::append(std::string_view bytes) { write_all(descriptor_, bytes, name_); }

}  // namespace sandpit::platform
