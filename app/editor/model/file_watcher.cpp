#include "app/editor/model/file_watcher.hpp"

#include <utility>

namespace sandpit::app::editor {

void FileWatcher::watch(const std::string& key, const std::string& path, Mailbox::Letter changed) {
  const std::lock_guard lock(mutex_);
  const Version now = platform::file_version(path);
  watches_[key] = {path, now, now, std::move(changed)};
  // In a browser no other program can change a file.
  if (portable::has_threads && !thread_.joinable())
    thread_ = std::jthread([this](const std::stop_token& stop) { poll(stop); });
}

void FileWatcher::poll(const std::stop_token& stop) {
  std::condition_variable_any pause;
  std::unique_lock lock(mutex_);
  while (!pause.wait_for(lock, stop, std::chrono::milliseconds(200),
                         [&stop] { return stop.stop_requested(); })) {
    for (auto& [key, watch] : watches_) {
      const Version now = platform::file_version(watch.path);
      // Only once it has stood still for a round, so as not to read half a save.
      if (std::exchange(watch.seen, now) != now || now == Version{} || now == watch.reported) continue;
      watch.reported = now;
      mailbox_.send(watch.changed);
    }
  }
}

}  // namespace sandpit::app::editor
