#include "sandpit/core/platform/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"
#include "sandpit/core/platform/process.hpp"

namespace sandpit::platform {
namespace {

namespace fs = std::filesystem;

constexpr int most_links = 40;  // As many as Linux follows.
constexpr mode_t new_file_permissions = 0666;
constexpr mode_t permission_bits = 0777;

/// N, for a path in the folder that /dev/fd stands for.
std::optional<int> descriptor_named_by(const fs::path& path) {
  std::error_code ignored;
  if (!fs::equivalent(path.parent_path(), "/dev/fd", ignored)) return std::nullopt;
  return parse_integer(path.filename().string());
}

bool is_open_as(const struct stat& file, int descriptor) {
  struct stat stream{};
  return fstat(descriptor, &stream) == 0 && stream.st_dev == file.st_dev && stream.st_ino == file.st_ino;
}

/// The descriptor of this process that `path` leads to, by its name or by a redirection.
std::optional<int> own_stream(const std::string& path) {
  if (const auto named = descriptor_named_by(link_target(path))) return named;
  struct stat file{};
  if (stat(path.c_str(), &file) != 0) return std::nullopt;
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    if (is_open_as(file, descriptor)) return descriptor;
  }
  return std::nullopt;
}

int open_for_writing(const std::string& path, File::Mode mode) {
  constexpr int common = O_WRONLY | O_CREAT | O_CLOEXEC;
  if (mode == File::Mode::create_new) return open(path.c_str(), common | O_EXCL, new_file_permissions);
  if (const auto stream = own_stream(path)) {
    std::fflush(stdout);  // What has been printed comes first.
    // Opened anew by its name, it would have a position of its own, and write over what is there.
    return fcntl(*stream, F_DUPFD_CLOEXEC, 0);
  }
  return open(path.c_str(), common | (mode == File::Mode::append ? O_APPEND : O_TRUNC), new_file_permissions);
}

}  // namespace

std::string read_file(const std::string& path, std::size_t most_bytes) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
  struct stat status{};
  if (!file || fstat(fileno(file.get()), &status) != 0) throw_file_error(path, "read", errno);
  check_file_size(path, status.st_size, most_bytes);
  std::string bytes;
  bytes.reserve(status.st_size);
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    check_file_size(path, bytes.size() + count, most_bytes);  // A pipe has no size to check beforehand.
    bytes.append(block.data(), count);
  }
  if (std::ferror(file.get()) != 0) throw_file_error(path, "read", errno);
  return bytes;
}

bool is_stream(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || own_stream(path).has_value();
}

std::string link_target(const std::string& path) {
  std::error_code error;
  fs::path target = fs::absolute(path, error);
  for (int followed = 0; followed < most_links; ++followed) {
    if (descriptor_named_by(target) || !fs::is_symlink(target, error)) return target;
    target = target.parent_path() / fs::read_symlink(target, error);
  }
  throw_file_error(path, "write", ELOOP);
}

FileVersion file_version(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {};
  // A page numbers its files anew at each reload.
  const auto inode = is_in_browser ? 0 : static_cast<std::int64_t>(status.st_ino);
  return {status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size, inode};
}

File::File(const std::string& path, Mode mode, const std::string& name)
    : name_(name.empty() ? path : name), descriptor_(open_for_writing(path, mode)) {
  if (descriptor_ < 0) throw_file_error(name_, "write", errno);
}

File::~File() { close(descriptor_); }

void File::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) throw_file_error(name_, "write", errno);
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

void File::truncate(std::size_t size) {
  if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) throw_file_error(name_, "write", errno);
}

void File::sync() {
  if (fsync(descriptor_) != 0) throw_file_error(name_, "write", errno);
}

// A file system that has no locks lets everyone in.
bool File::try_lock() const { return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

bool File::imitate(const std::string& path) const {
  struct stat model{};
  if (stat(path.c_str(), &model) != 0) return true;
  fchmod(descriptor_, model.st_mode & permission_bits);
  return model.st_nlink == 1 && fchown(descriptor_, model.st_uid, model.st_gid) == 0;
}

void replace_file(const std::string& source, const std::string& target, const std::string& name) {
  if (std::rename(source.c_str(), target.c_str()) != 0) throw_file_error(name, "write", errno);
  const int descriptor = open(fs::path(target).parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

void require_write_access(const std::string& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw_file_error(path, "write", EISDIR);
  if (access(path.c_str(), W_OK) != 0) throw_file_error(path, "write", errno);
}

}  // namespace sandpit::platform
