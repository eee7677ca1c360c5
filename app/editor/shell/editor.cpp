#include "app/editor/shell/editor.hpp"

#include "app/editor/model/tools.hpp"
#include "sandpit/core/platform/folders.hpp"

namespace sandpit::app::editor {

Editor::Editor(const sim::Catalog& scenes, Settings& remembered, Window& system_window,
               Dialogs& modal_dialogs, const Furnishings& given)
    : EditorModel(scenes, remembered, modal_dialogs,
                  {platform::state_folder() + "/recovery", platform::data_folder() + "/scores"},
                  Window::wake),
      window(system_window),
      dialogs(modal_dialogs),
      furnishings(given),
      panels(given.panels()),
      perspectives(settings.workspaces, given.standard_layout) {
  dialogs.painter_of_scene_file = [this](const std::string& path) {
    return furnishings.scene_file_painter(*this, path);
  };
}

void Editor::show(const std::string& panel) {
  const std::optional<Perspective> home = Perspectives::home_of(panel);
  if (home && !layout().is_open(panel)) perspectives.choose(documents.current().info, *home);
  layout().show(panel);
  if (panel == "tree" || panel == "outline") gives_keys_to_tree = true;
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
