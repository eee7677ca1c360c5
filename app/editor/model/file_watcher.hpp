#pragma once

#include <condition_variable>
#include <map>

#include "app/editor/model/mailbox.hpp"
#include "sandpit/core/platform/files.hpp"

namespace sandpit::app::editor {

/// Tells the window's thread when a file has changed on disk. It polls, which also sees a file that was
/// replaced by a rename, as most text editors save.
class FileWatcher {
 public:
  explicit FileWatcher(Mailbox& mailbox) : mailbox_(mailbox) {}

  /// Replaces the watch that had this `key`.
  void watch(const std::string& key, const std::string& path, Mailbox::Letter changed);

 private:
  using Version = platform::FileVersion;
  struct Watch {
    std::string path;
    Version reported;
    Version seen;
    Mailbox::Letter changed;
  };

  void poll(const std::stop_token& stop);

  Mailbox& mailbox_;
  std::mutex mutex_;
  std::map<std::string, Watch> watches_;
  std::jthread thread_;
};

}  // namespace sandpit::app::editor
