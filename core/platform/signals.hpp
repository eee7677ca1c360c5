#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <thread>

namespace sandpit::platform {

/// For a program's main: from now on, a signal that ends the process removes the temporary files first.
void tidy_up_on_signals();

/// The name of a file that is removed when this goes, or when a signal ends the process.
class TemporaryName {
 public:
  explicit TemporaryName(std::string path);
  TemporaryName(const TemporaryName&) = delete;
  TemporaryName& operator=(const TemporaryName&) = delete;
  ~TemporaryName();

  const std::string& path() const { return path_; }
  /// For a signal handler.
  static void remove_all();

 private:
  std::string path_;
  std::atomic<const char*>* slot_ = nullptr;
};

/// While it lives, the first SIGINT, SIGTERM or SIGHUP only asks the program to end; a second one ends it.
/// There can be one at a time.
class EndRequest {
 public:
  /// `wake` is called on another thread when the request comes.
  explicit EndRequest(std::function<void()> wake);
  EndRequest(const EndRequest&) = delete;
  EndRequest& operator=(const EndRequest&) = delete;
  ~EndRequest();

  bool has_come() const { return signal_ != 0; }
  /// Ends the process as the signal would have, which is what a shell expects to see.
  [[noreturn]] void grant() const;

 private:
  std::atomic<int> signal_ = 0;
  [[maybe_unused]] int write_end_ = -1;  ///< Windows needs neither of these two.
  std::thread listener_;
};

}  // namespace sandpit::platform
