#include "sandpit/core/platform/input_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "sandpit/core/platform/files.hpp"
#include "sandpit/core/platform/folders.hpp"
#include "sandpit/core/platform/input_guard.hpp"

namespace sandpit::platform {
namespace {

int opened_for_reading(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw_file_error(path, "read", errno);
  return descriptor;
}

int opened_without_a_name(const std::string& folder) {
  std::string path = folder + "/sandpit-XXXXXX";
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) throw_file_error(folder, "write", errno);
  unlink(path.c_str());
  return descriptor;
}

}  // namespace

InputFile::InputFile(std::string name, int descriptor) : name_(std::move(name)), descriptor_(descriptor) {}
InputFile::InputFile(const std::string& path) : InputFile(path, opened_for_reading(path)) {
  InputGuard::note_input(path);
}
InputFile::~InputFile() { close(descriptor_); }

std::uint64_t InputFile::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) throw_file_error(name_, "read", errno);
  return status.st_size;
}

void InputFile::read(std::uint64_t offset, std::size_t count, std::string& out) const {
  const std::size_t start = out.size();
  out.resize(start + count);
  std::size_t done = 0;
  while (done < count) {
    const ssize_t got =
        pread(descriptor_, &out[start + done], count - done, static_cast<off_t>(offset + done));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) throw_file_error(name_, "read", errno);
    if (got > 0) done += got;
  }
  out.resize(start + done);
}

bool InputFile::is_supplanted() const {
  struct stat ours{};
  struct stat named{};
  if (fstat(descriptor_, &ours) != 0 || stat(name_.c_str(), &named) != 0) return false;
  return ours.st_dev != named.st_dev || ours.st_ino != named.st_ino;
}

SpillFile::SpillFile() : SpillFile(temporary_folder()) {}
SpillFile::SpillFile(const std::string& folder) : InputFile(folder, opened_without_a_name(folder)) {}

void SpillFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) throw_file_error(name_, "write", errno);
    if (written > 0) bytes.remove_prefix(written);
  }
}

}  // namespace sandpit::platform
