#include "sandpit/core/platform/signals.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

namespace sandpit::platform {
namespace {

/// Where the next request to end is passed on, or -1.
std::atomic<int> request_pipe = -1;

[[noreturn]] void end_by(int signal) {
  TemporaryName::remove_all();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  constexpr int signal_exit_base = 128;
  _exit(signal_exit_base + signal);
}

void handle_signal(int signal) {
  const int pipe = signal == SIGPIPE ? -1 : request_pipe.exchange(-1);
  const auto number = static_cast<char>(signal);
  if (pipe < 0 || write(pipe, &number, 1) != 1) end_by(signal);
}

/// Unless it is ignored, as under nohup.
void catch_signal(int signal) {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  if (action.sa_handler == SIG_IGN) return;
  action.sa_handler = handle_signal;
  action.sa_flags = SA_RESTART | SA_NODEFER;
  sigaction(signal, &action, nullptr);
}

}  // namespace

void tidy_up_on_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) catch_signal(signal);
}

EndRequest::EndRequest(std::function<void()> wake) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  write_end_ = ends[1];
  listener_ = std::thread([this, read_end = ends[0], wake = std::move(wake)] {
    char number = 0;
    if (read(read_end, &number, 1) == 1) {
      signal_ = number;
      wake();
    }
    close(read_end);
  });
  request_pipe = write_end_;
  tidy_up_on_signals();
}

EndRequest::~EndRequest() {
  request_pipe = -1;
  close(write_end_);  // The listener then reads the end of its input.
  listener_.join();
}

void EndRequest::grant() const { end_by(signal_); }

}  // namespace sandpit::platform
