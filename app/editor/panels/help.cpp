#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

void draw_shortcut(std::string_view keys, std::string_view meaning) {
  ui::text(keys, theme().muted);
  ImGui::SameLine(px(112));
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
  if (!work.declared().trees.empty()) {
    ui::heading("In the outline and the graph");
    draw_shortcut("Up, Down", "Select a node; with Shift, several");
    draw_shortcut("Enter", "Fold it, or open its subtree");
    draw_shortcut("Backspace", "Go to its parent");
    draw_shortcut("/", "Find");
    draw_shortcut("Right click", "All that can be done to it, with the keys for that");
  }
  if (!Perspectives::applies(Perspective::script, work.declared())) return;
  ui::heading("In a script");
  for (const auto& [chord, meaning] : {std::pair{Chord{keys::enter, true}, "Apply it"},
                                       {{keys::space, true}, "Complete a name"},
                                       {{'F', true}, "Find and replace"},
                                       {{'G', true}, "Go to a line"},
                                       {{'/', true}, "Make lines comments, and back"}})
    draw_shortcut(chord.text(), meaning);
}

}  // namespace

Panel help_panel() { return {"help", "\uf059", draw_help_panel}; }

}  // namespace sandpit::app::editor
