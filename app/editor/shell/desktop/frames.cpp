#include "app/editor/shell/shell.hpp"
#include "sandpit/core/platform/process.hpp"
#include "sandpit/core/platform/signals.hpp"

namespace sandpit::app::editor {

void run_frames(std::unique_ptr<Shell> shell) {
  constexpr double shortest_frame_seconds = 1.0 / 125;  // Not every driver waits for the screen's refresh.
  platform::leave_own_console();
  const platform::EndRequest end_request(Window::wake);
  Editor& editor = shell->editor();
  while (!editor.quitting) {
    const Stopwatch frame_time;
    const std::optional<double> sleep = shell->frame();
    std::this_thread::sleep_for(std::chrono::duration<double>(shortest_frame_seconds - frame_time.seconds()));
    if (!editor.quitting) editor.window.wait(sleep);
    if (!end_request.has_come()) continue;
    editor.quitting = true;
    shell->keep_work();
    end_request.grant();
  }
  shell->finish();
}

}  // namespace sandpit::app::editor
