#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

void draw_shortcut(std::string_view keys, std::string_view meaning) {
  ui::text(keys, theme().muted);
  ImGui::SameLine(px(120));
  ui::wrapped(meaning);
}

void draw_help_panel(Editor& editor, Workspace& work) {
  ui::heading(work.info.title);
  ui::wrapped(work.info.summary);
  ui::heading("Things to try");
  for (const std::string& idea : work.info.things_to_try) {
    ui::text("•", theme().accent);
    ImGui::SameLine();
    ui::wrapped(idea);
  }
  ui::heading("Mouse");
  draw_shortcut("Wheel", "Zoom at the cursor");
  draw_shortcut("Middle drag", "Pan");
  draw_shortcut("Ctrl+click", "Type a slider's value");
  draw_shortcut("Drag a tab", "Dock it elsewhere; with Shift, float it");
  draw_shortcut("Double-click", "On a tab: fill the window, and back");
  ui::heading("Keys");
  for (const Action& action : actions_of(editor)) {
    if (action.chord.key != 0 && !action.label.empty()) draw_shortcut(action.chord.text(), action.label);
  }
}

}  // namespace

Panel help_panel() { return {"help", "\uf059", draw_help_panel}; }

}  // namespace sandpit::app::editor
