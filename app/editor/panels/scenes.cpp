#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

void draw_scene_entry(Editor& editor, const Workspace& work, const sim::SceneType& scene) {
  const auto open = editor.documents.find(scene);
  const std::string name = short_title(scene.info);
  const bool unsaved = open && open->is_unsaved();
  ImGui::TableNextColumn();
  if (ui::selectable(name, &scene == &work.scene)) {
    editor.documents.switch_to(scene);
    if (scene.info.is_game) editor.layout.show("viewport");
  }
  ui::tooltip(scene.info.summary, cat(scene.info.title, unsaved ? " (unsaved)" : ""));
  if (unsaved)
    ui::draw_text({ui::item_bounds().min.x + ui::text_size(name).x + px(5), ui::item_bounds().centre().y},
                  "*", theme().warning, {0, 0.5});
}

void draw_scenes_panel(Editor& editor, Workspace& work) {
  if (!ImGui::BeginTable("scenes", 2)) return;
  ImGui::TableSetupColumn("short names", ImGuiTableColumnFlags_WidthStretch, 0.42F);
  ImGui::TableSetupColumn("long names", ImGuiTableColumnFlags_WidthStretch, 0.58F);
  std::vector<const sim::SceneType*> recordings;
  for (const auto& open : editor.documents.all()) {
    if (open->info.is_recording) recordings.push_back(&open->scene);
  }
  for (const sim::SceneType* scene : editor.catalog.scenes) draw_scene_entry(editor, work, *scene);
  for (const sim::SceneType* scene : editor.catalog.scenes) {
    if (scene->info.start.blank_preset.empty()) continue;
    ImGui::TableNextColumn();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        {px(3), 0});  // As low as a row, to leave room for the presets.
    if (ui::button(cat("New ", scene->info.name).c_str()))
      editor.opener.start_preset(*scene, scene->info.start.blank_preset);
    ImGui::PopStyleVar();
    ui::tooltip("Start from a bare floor, and build your own AI on it.");
  }
  for (const sim::SceneType* scene : recordings) draw_scene_entry(editor, work, *scene);
  ImGui::EndTable();
  if (work.info.presets.empty() || work.frame->in_match()) return;
  ImGui::Separator();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(3), px(3)});
  // Small, so that every scene's presets fit a window of 1280 × 720.
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(4), px(1)});
  ImGui::AlignTextToFramePadding();
  ui::text("Presets ", theme().muted);
  for (const sim::Preset& preset : work.info.presets) {
    ui::same_line_if_room(static_cast<float>(ui::text_size(preset.name).x) + px(8));
    if (ui::button(preset.name.c_str(), preset.name == work.preset.name))
      editor.opener.start_preset(work.scene, preset.name);
    ui::tooltip(preset.help);
  }
  ImGui::PopStyleVar(2);
}

}  // namespace

Panel scenes_panel() { return {"scenes", "\uf009", draw_scenes_panel}; }

}  // namespace sandpit::app::editor
