#pragma once

#include <chrono>
#include <string>

namespace sandpit::platform {

#ifdef __EMSCRIPTEN__
inline constexpr bool is_in_browser = true;
#else
inline constexpr bool is_in_browser = false;
#endif

/// For a program's main: what it prints is UTF-8, with its line ends as they are.
void set_up_console();
/// Closes the console that Windows opens for a program that is started by a double click.
void leave_own_console();
bool is_stderr_a_terminal();
/// Of this thread, and of those that it starts.
void lower_thread_priority();
/// `format` is strftime's.
std::string local_time_text(std::chrono::system_clock::time_point time, const char* format);

}  // namespace sandpit::platform
