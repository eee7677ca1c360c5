#pragma once

#include <chrono>
#include <string>

namespace sandpit::platform {

bool is_stderr_a_terminal();
/// Of this thread, and of those that it starts.
void lower_thread_priority();
/// `format` is strftime's.
std::string local_time_text(std::chrono::system_clock::time_point time, const char* format);

}  // namespace sandpit::platform
