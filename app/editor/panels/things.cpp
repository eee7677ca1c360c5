#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

void draw_things_panel(Editor& editor, Workspace& work) {
  const std::vector<sim::Thing>& things = work.frame->things;
  if (things.empty()) return ui::hint("Place agents, routes, zones, doors and items with the tools.");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(4)});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(things.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const sim::Thing& thing = things[i];
      const double kind_width = ui::text_size(thing.kind).x + px(8);
      if (ui::selectable(thing.name, work.stage.is_selected(thing.name), 0, kind_width))
        choose_thing(editor, work.stage, thing);
      ui::draw_text({ui::item_bounds().max.x - px(6), ui::item_bounds().centre().y}, thing.kind,
                    theme().muted, {1, 0.5});
    }
  }
  ImGui::PopStyleVar();
}

}  // namespace

void choose_thing(Editor& editor, ThingEditing& editing, const sim::Thing& thing) {
  Names names = ImGui::GetIO().KeyCtrl ? editing.selection : Names();
  const bool was_selected = std::erase(names, thing.name) > 0;
  if (!was_selected) names.push_back(thing.name);
  editing.select(std::move(names));
  editor.layout().bring_forward("inspector");
}

Panel things_panel() {
  return {"things", "\uf1b3", draw_things_panel, [](const sim::SceneInfo& info) { return info.has_things; }};
}

}  // namespace sandpit::app::editor
