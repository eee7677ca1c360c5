#include "sandpit/core/platform/signals.hpp"

#include <windows.h>

#include <mutex>
#include <utility>

namespace sandpit::platform {
namespace {

constexpr UINT ended_by_ctrl_c = 0xC000013A;

std::mutex request_mutex;
std::function<void()> pass_on_request;

/// Windows calls it on a thread of its own. After a closed console, it ends the process once this returns.
BOOL WINAPI handle_console_event(DWORD event) {
  std::unique_lock lock(request_mutex);
  if (!pass_on_request) {
    TemporaryName::remove_all();
    return FALSE;
  }
  std::exchange(pass_on_request, nullptr)();
  lock.unlock();
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

void tidy_up_on_signals() { SetConsoleCtrlHandler(handle_console_event, TRUE); }

EndRequest::EndRequest(std::function<void()> wake) {
  const std::lock_guard lock(request_mutex);
  pass_on_request = [this, wake = std::move(wake)] {
    signal_ = 1;
    wake();
  };
}

EndRequest::~EndRequest() {
  const std::lock_guard lock(request_mutex);
  pass_on_request = nullptr;
}

void EndRequest::grant() const {
  TemporaryName::remove_all();
  ExitProcess(ended_by_ctrl_c);
}

}  // namespace sandpit::platform
