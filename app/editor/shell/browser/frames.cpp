#include <emscripten.h>
#include <emscripten/html5.h>

#include "app/base/log.hpp"
#include "app/editor/shell/browser/page.hpp"
#include "app/editor/shell/shell.hpp"

namespace sandpit::app::editor {
namespace {

Shell* page_shell = nullptr;

}  // namespace

/// For the page, before it downloads the autosaves.
extern "C" EMSCRIPTEN_KEEPALIVE void sandpit_keep_work() {
  if (page_shell != nullptr) page_shell->keep_work();
}

void run_frames(std::unique_ptr<Shell> shell) {
  log::omit_folder(page_text(PageText::files_folder).value_or("") + "/");
  const auto draw_if_due = [](void* own) {
    Shell& running = *static_cast<Shell*>(own);
    Window& window = running.editor().window;
    if (window.is_awake()) window.wait(running.frame());
  };
  // A page is hidden before it is closed or reloaded, and that is the last moment at which it can act.
  const auto keep_if_hidden = [](int /*type*/, const EmscriptenVisibilityChangeEvent* event,
                                 void* /*unused*/) {
    if (event->hidden) sandpit_keep_work();
    return false;
  };
  page_shell = shell.release();  // It lasts as long as the page.
  emscripten_set_visibilitychange_callback(nullptr, true, keep_if_hidden);
  emscripten_set_main_loop_arg(draw_if_due, page_shell, 0, false);
}

}  // namespace sandpit::app::editor
