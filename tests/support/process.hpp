#pragma once

#include "tests/support/support.hpp"

namespace sandpit::test {

/// A child process that cannot reach a Wayland desktop, killed at the end of the test if it is still running.
class Process {
 public:
  /// `environment` is as `env` takes it: "NAME=VALUE", or "-uNAME" (first) to unset.
  explicit Process(const Names& command, const Names& environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  int id() const { return id_; }
  bool is_running();
  /// The exit code, or 128 plus the signal.
  int wait();
  void kill(int signal);
  std::string out() const;
  std::string err() const;

 private:
  void reap(int flags);

  TemporaryFolder folder_;
  int id_ = -1;
  int code_ = -1;
};

struct Outcome {
  int code;
  std::string out;
  std::string err;

  Value json() const;
};

/// The command line that runs the built program.
Names sandpit_command(Names arguments);
/// Runs it to its end, without a display.
Outcome sandpit(const Names& arguments);
/// Polls for up to a minute, which only a failure should need.
bool eventually(const std::function<bool()>& condition);

}  // namespace sandpit::test
