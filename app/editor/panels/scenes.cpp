#include "app/editor/panels/panels.hpp"
#include "app/editor/widgets.hpp"

namespace sandpit::app::editor {
namespace {

void draw(Editor& editor, Workspace& work) {
  for (const sim::SceneType* scene : editor.catalog.scenes) {
    const auto open = editor.documents.find(*scene);
    if (ui::selectable(scene->info.title, scene == &work.scene)) editor.documents.switch_to(*scene);
    ui::tooltip(scene->info.summary, scene->info.title);
    if (open && open->is_unsaved())
      ui::draw_text({ui::item_bounds().max.x - px(6), ui::item_bounds().centre().y}, "unsaved", theme().muted,
                    {1, 0.5});
  }
  if (work.info.presets.empty()) return;
  ImGui::Separator();
  ui::text("Presets", theme().muted);
  for (const sim::Preset& preset : work.info.presets) {
    if (&preset != work.info.presets.data())
      ui::same_line_if_room(static_cast<float>(ui::text_size(preset.name).x) + px(14));
    if (ui::button(preset.name.c_str(), preset.name == work.preset))
      editor.documents.start_preset(work.scene, preset.name);
    ui::tooltip(preset.help);
  }
}

}  // namespace

Panel scenes_panel() { return {"scenes", "\uf009", draw}; }

}  // namespace sandpit::app::editor
