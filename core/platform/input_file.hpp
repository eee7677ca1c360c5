#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sandpit::platform {

/// A file that is read at any place, while another program may be adding to it. Failures are InputErrors.
class InputFile {
 public:
  explicit InputFile(const std::string& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  std::uint64_t size() const;
  /// Adds up to `count` bytes to `out`: fewer only at the end of the file.
  void read(std::uint64_t offset, std::size_t count, std::string& out) const;
  /// Whether another file now has the name by which this was opened.
  bool is_supplanted() const;

 protected:
  InputFile(std::string name, int descriptor);

  std::string name_;
  int descriptor_;
};

/// A file with no name, in the folder for temporary ones. It goes with this object, or with the process.
class SpillFile : public InputFile {
 public:
  SpillFile();
  void append(std::string_view bytes);

 private:
  explicit SpillFile(const std::string& folder);
};

}  // namespace sandpit::platform
