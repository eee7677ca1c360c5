#include "sandpit/core/platform/output_file.hpp"

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <random>

#include "sandpit/core/base/text.hpp"
#include "sandpit/core/platform/input_guard.hpp"

namespace sandpit::platform {
namespace {

constexpr std::size_t buffer_bytes = 1 << 16;

/// In the same folder, because a rename cannot cross file systems.
std::string temporary_beside(const std::filesystem::path& target) {
  std::random_device device;
  const std::uint64_t number = std::uniform_int_distribution<std::uint64_t>()(device);
  return (target.parent_path() / cat(".sandpit-", hex_text(number), ".tmp")).string();
}

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  if (path_.empty()) throw_file_error(path_, "write", ENOENT);
  InputGuard::check_output(path_);
  if (is_stream(path_)) {
    file_.emplace(path_, File::Mode::overwrite);
    return;
  }
  target_ = link_target(path_);
  if (file_version(target_) != FileVersion{}) require_write_access(path_);
  temporary_.emplace(temporary_beside(target_));
  file_.emplace(temporary_->path(), File::Mode::create_new, path_);
  can_replace_ = file_->imitate(target_);
}

void OutputFile::write(std::string_view bytes) {
  if (unwritten_.size() + bytes.size() > buffer_bytes) flush();
  if (bytes.size() > buffer_bytes) return file_->write(bytes);
  unwritten_ += bytes;
}

void OutputFile::flush() {
  file_->write(unwritten_);
  unwritten_.clear();
}

void OutputFile::finish() {
  flush();
  if (!temporary_) return;
  if (!can_replace_) return copy_into_target();
  file_->sync();
  file_.reset();
  replace_file(temporary_->path(), target_, path_);
}

/// The one way in which a save is not atomic. The temporary file has at least shown that there was room.
void OutputFile::copy_into_target() const {
  std::ifstream source(std::filesystem::path(temporary_->path()), std::ios::binary);
  if (!source) throw_file_error(path_, "write", errno);
  File target(target_, File::Mode::overwrite, path_);
  std::array<char, buffer_bytes> block{};
  while (source.read(block.data(), block.size()).gcount() > 0)
    target.write({block.data(), static_cast<std::size_t>(source.gcount())});
  if (source.bad()) throw_file_error(path_, "write", errno);
  target.sync();
}

void check_writable(const std::string& path) {
  // Opening a pipe and closing it again would end its reader's input.
  if (is_stream(path)) return require_write_access(path);
  const OutputFile trial(path);
}

}  // namespace sandpit::platform
