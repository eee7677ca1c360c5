#pragma once

#include <optional>

#include "sandpit/core/platform/files.hpp"
#include "sandpit/core/platform/signals.hpp"

namespace sandpit::platform {

/// A file that is written a piece at a time, and replaces the old one only when it is whole. So a full disk,
/// an error or a kill leaves the old one as it was. Links are followed, and permissions and owner are kept. A
/// stream gets the pieces as they come.
class OutputFile {
 public:
  /// Throws InputError now, if it cannot be written.
  explicit OutputFile(std::string path);

  void write(std::string_view bytes);
  /// Without this call, a file stays as it was.
  void finish();

 private:
  void flush();
  void copy_into_target() const;

  std::string path_;
  std::string target_;                      ///< At the end of its links.
  std::optional<TemporaryName> temporary_;  ///< Nothing for a stream.
  std::optional<File> file_;
  bool can_replace_ = true;  ///< Otherwise a rename would change the owner, or part it from its other names.
  std::string unwritten_;
};

/// Throws the InputError that saving to `path` would, having changed nothing: for before a long run.
void check_writable(const std::string& path);

}  // namespace sandpit::platform
