#pragma once

#include <string>

namespace sandpit::platform {

/// While one lives, no file that this process has read can be replaced by it. A command holds one, so that it
/// need not know how each of its inputs came to be named: by an option, an experiment, an include or a
/// tileset.
class InputGuard {
 public:
  InputGuard();
  InputGuard(const InputGuard&) = delete;
  InputGuard& operator=(const InputGuard&) = delete;
  ~InputGuard();

  // Any thread may call these. They do nothing unless there is a guard.
  static void note_input(const std::string& path);
  /// For a file that is read in order to be continued. It holds until the file is read again.
  static void allow_replacing(const std::string& path);
  /// Throws InputError if that is an input, under any of its names.
  static void check_output(const std::string& path);
};

}  // namespace sandpit::platform
