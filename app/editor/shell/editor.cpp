#include "app/editor/shell/editor.hpp"

#include "app/base/log.hpp"
#include "app/editor/model/tools.hpp"
#include "sandpit/core/platform/folders.hpp"

namespace sandpit::app::editor {
namespace {

dock::Layout saved_layout(const Value& saved, const dock::Layout& standard) {
  try {
    return saved.is_null() ? standard : dock::Layout::from_value(saved, standard);
  } catch (const InputError& error) {
    log::warning(cat("The saved layout is damaged (", error.what(), "); the standard one is used."));
    return standard;
  }
}

}  // namespace

Editor::Editor(const sim::Catalog& scenes, Settings& remembered, Window& system_window,
               Dialogs& modal_dialogs, const Furnishings& given)
    : EditorModel(scenes, remembered, modal_dialogs,
                  {platform::state_folder() + "/recovery", platform::data_folder() + "/scores"},
                  Window::wake),
      window(system_window),
      dialogs(modal_dialogs),
      furnishings(given),
      panels(given.panels()),
      layout(saved_layout(settings.layout, given.standard_layout(sim::Subject::viewport))),
      other_layout(saved_layout(settings.tree_layout, given.standard_layout(sim::Subject::tree))) {
  dialogs.painter_of_scene_file = [this](const std::string& path) {
    return furnishings.scene_file_painter(*this, path);
  };
}

void Editor::follow_subject() {
  const sim::Subject subject = documents.current().info.subject;
  if (std::exchange(layout_subject, subject) != subject) std::swap(layout, other_layout);
  (subject == sim::Subject::tree ? settings.tree_layout : settings.layout) = layout.to_value();
}

Editor::~Editor() { dialogs.drop_all(); }

bool Editor::take_press(Chord chord) {
  return std::erase_if(input.presses, [chord](const Input::Press& press) { return press.chord == chord; }) >
         0;
}

void Editor::set_play_mode(bool on) {
  play_mode = on;
  documents.current().session.post([on](Engine& engine) { engine.play(on); });
}

void Editor::quit() {
  saver.ask_before_quitting([this] { quitting = true; });
}

Chord tool_chord(const Workspace& work, const sim::ToolSpec& tool) {
  const int number = tool_number(work, tool);
  return {number <= 10 ? '0' + number % 10 : 0};
}

std::string short_title(const sim::SceneInfo& info) { return info.title.substr(0, info.title.find(':')); }

}  // namespace sandpit::app::editor
