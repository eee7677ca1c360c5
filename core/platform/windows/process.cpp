#include "sandpit/core/platform/process.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <array>
#include <cstdio>
#include <ctime>

namespace sandpit::platform {

void set_up_console() {
  SetConsoleOutputCP(CP_UTF8);
  _setmode(_fileno(stdout), _O_BINARY);
}

void leave_own_console() {
  DWORD only_process = 0;
  if (GetConsoleProcessList(&only_process, 1) == 1) FreeConsole();
}

bool is_stderr_a_terminal() { return _isatty(_fileno(stderr)) != 0; }

// Threads do not inherit a priority here, so a sweep's helpers keep the usual one.
void lower_thread_priority() { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL); }

std::string local_time_text(std::chrono::system_clock::time_point time, const char* format) {
  const std::time_t seconds = std::chrono::system_clock::to_time_t(time);
  std::tm local{};
  localtime_s(&local, &seconds);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &local)};
}

}  // namespace sandpit::platform
