#include "sandpit/core/platform/process.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <ctime>

namespace sandpit::platform {

// Only Windows needs these two.
void set_up_console() {}
void leave_own_console() {}

bool is_stderr_a_terminal() { return isatty(STDERR_FILENO) != 0; }

void lower_thread_priority() {
  constexpr int niceness = 10;
  setpriority(PRIO_PROCESS, 0, niceness);  // On Linux, each thread has its own.
}

std::string local_time_text(std::chrono::system_clock::time_point time, const char* format) {
  const std::time_t seconds = std::chrono::system_clock::to_time_t(time);
  std::tm local{};
  localtime_r(&seconds, &local);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &local)};
}

}  // namespace sandpit::platform
