#include <emscripten.h>
#include <emscripten/html5.h>

#include "app/base/log.hpp"
#include "app/editor/shell/browser/page.hpp"
#include "app/editor/shell/shell.hpp"

namespace sandpit::app::editor {

void run_frames(std::unique_ptr<Shell> shell) {
  log::omit_folder(page_text(PageText::files_folder).value_or("") + "/");
  const auto draw_if_due = [](void* own) {
    Shell& running = *static_cast<Shell*>(own);
    Window& window = running.editor().window;
    if (window.is_awake()) window.wait(running.frame());
  };
  // A page is hidden before it is closed or reloaded, and that is the last moment at which it can act.
  const auto keep_if_hidden = [](int /*type*/, const EmscriptenVisibilityChangeEvent* event, void* own) {
    if (event->hidden) static_cast<Shell*>(own)->keep_work();
    return false;
  };
  emscripten_set_visibilitychange_callback(shell.get(), true, keep_if_hidden);
  // It lasts as long as the page.
  emscripten_set_main_loop_arg(draw_if_due, shell.release(), 0, false);
}

}  // namespace sandpit::app::editor
