#include "app/editor/editor.hpp"

#include "app/editor/panels/panels.hpp"
#include "app/log.hpp"

namespace sandpit::app::editor {

Editor::Editor(const sim::Catalog& scenes, Settings& remembered, Window& system_window)
    : catalog(scenes),
      settings(remembered),
      window(system_window),
      panels(all_panels()),
      layout(standard_layout()) {
  if (settings.layout.is_null()) return;
  try {
    layout = dock::Layout::from_value(settings.layout, standard_layout());
  } catch (const InputError& error) {
    log::warning(cat("The saved layout is damaged (", error.what(), "); the standard one is used."));
  }
}

bool Editor::take_press(Chord chord) {
  return std::erase_if(input.presses, [chord](const Input::Press& press) { return press.chord == chord; }) >
         0;
}

void Editor::set_play_mode(bool on) {
  play_mode = on;
  documents.current().session.post([on](Engine& engine) { engine.play(on); });
}

void Editor::quit() {
  documents.close_all([this] { quitting = true; });
}

}  // namespace sandpit::app::editor
