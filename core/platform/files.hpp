#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

/// The only place that calls the operating system. Failures are InputErrors that name the file and the cause.
namespace sandpit::platform {

/// Such as "PATH: cannot write: No space left on device". `error` is a value of errno.
[[noreturn]] void throw_file_error(const std::string& path, const char* action, int error);

/// Throws if `size` is past `most_bytes`.
void check_file_size(const std::string& path, std::uint64_t size, std::size_t most_bytes);
/// A file past `most_bytes` is refused unread.
std::string read_file(const std::string& path, std::size_t most_bytes);

/// Whether writing to `path` feeds a device, a pipe or one of this process's own streams. Such an output is
/// never read, emptied or replaced: `/dev/stdout` may stand for a log that the shell is appending to.
bool is_stream(const std::string& path);

/// The file that a save to `path` lands in: at the end of its links, whether or not one exists there yet.
std::string link_target(const std::string& path);

/// Changes whenever the file is written or replaced. All zero if there is none.
using FileVersion = std::array<std::int64_t, 4>;
FileVersion file_version(const std::string& path);

/// A file that is open for writing.
class File {
 public:
  enum class Mode : std::uint8_t {
    overwrite,  ///< Empties it first, unless it is a stream.
    append,
    create_new,  ///< Fails if anything has that name.
  };

  /// Errors are blamed on `name`, which is `path` unless it is given.
  File(const std::string& path, Mode mode, const std::string& name = {});
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  void write(std::string_view bytes);
  void truncate(std::size_t size);
  /// Returns once the disk has it.
  void sync();
  /// Until it is closed. False if another process holds the lock.
  bool try_lock() const;
  /// Takes on the permissions, owner and group of the file at `path`. False if it cannot stand in for that
  /// one: the system refuses, or that file has further names.
  bool imitate(const std::string& path) const;

 private:
  std::string name_;
  int descriptor_ = -1;
};

/// Puts a closed file in the place of `target`, which others may be reading, so that it lasts through a power
/// cut.
void replace_file(const std::string& source, const std::string& target, const std::string& name);
/// Throws unless this process may write the existing file at `path`.
void require_write_access(const std::string& path);

}  // namespace sandpit::platform
