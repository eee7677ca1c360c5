#include "app/editor/model/tools.hpp"

#include "app/editor/panels/panels.hpp"
#include "app/editor/shell/fields.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/sim/common_commands.hpp"

namespace sandpit::app::editor {
namespace {

void draw_terrain_picker(Value& value) {
  const float side =
      std::min(ImGui::GetContentRegionAvail().x / static_cast<float>(sim::terrain_symbols.size()), px(30));
  for (const std::string& symbol : sim::terrain_symbols) {
    const Terrain terrain = terrain_of(symbol[0]).value_or(wall);
    if (terrain != wall) ImGui::SameLine(0, 0);
    if (ImGui::InvisibleButton(cat("terrain", terrain).c_str(),
                               {std::max(side, 1.0F), ImGui::GetFrameHeight()}))
      value = symbol;
    probe::item("terrain", symbol);
    const Bounds swatch = ui::item_bounds().grown(-px(1));
    const bool chosen = value.as_text() == symbol;
    ui::fill(swatch, packed(theme().palette().terrain(terrain)), px(3));
    ui::outline(swatch, chosen ? theme().accent : theme().line, px(3), chosen ? 2 : 1);
    ui::draw_text(swatch.centre(), terrain == wall ? "#" : cat(terrain),
                  terrain == wall ? IM_COL32_WHITE : theme().text, {0.5, 0.5});
    ui::tooltip(terrain == wall ? "Wall" : cat("Ground that costs ", terrain, " to enter"));
  }
}

void draw_tools_panel(Editor& /*editor*/, Workspace& work) {
  constexpr const char* select_help = "Click to inspect. Drag a marker to move it, or the ground to pan.";
  if (ui::icon_button(icon::pointer, "select", cat("Select (Esc)\n", select_help), work.tool == nullptr))
    work.tool = nullptr;
  for (const sim::ToolSpec& tool : work.info.tools) {
    if (!work.holds(tool.when)) continue;
    ImGui::SameLine(0, px(2));
    // As if there were always a scroll bar, or the buttons would jump when one comes.
    const float room = ImGui::GetWindowWidth() - ImGui::GetCursorPosX() - ImGui::GetStyle().ScrollbarSize -
                       ImGui::GetStyle().WindowPadding.x;
    if (room < ImGui::GetFrameHeight() * 1.2F) ImGui::NewLine();
    const std::string key = tool_chord(work, tool).text();
    const std::string help =
        cat(title_of(tool.name), key.empty() ? "" : cat(" (", key, ")"), "\n", tool.help);
    if (ui::icon_button(tool.icon.c_str(), tool.name, help, work.tool == &tool)) work.tool = &tool;
  }
  if (work.tool != nullptr) {
    const sim::ToolSpec& tool = *work.tool;  // Picking on the map puts it down.
    for (const ParamSpec& field : fields_of(work, tool)) {
      if (is_position(field) || !work.holds(field.when) || Value(tool.fixed).find(field.name) != nullptr)
        continue;
      if (field.name == "name" && !tool.name_stem.empty()) continue;
      const auto take = [&work, key = option_key(field)](const Value& chosen) {
        work.tool_options[key] = chosen;
      };
      if (field.choices == sim::terrain_symbols) {
        draw_terrain_picker(
            work.tool_options.try_emplace(option_key(field), field.default_value).first->second);
      } else {
        draw_scene_field(work, field, option_of(work, field), take);
      }
    }
  }
  ui::hint(work.tool == nullptr ? cat("Select. ", select_help)
                                : cat(title_of(work.tool->name), ". ", work.tool->help));
}

}  // namespace

Panel tools_panel() {
  return {"tools", "\uf0ad", draw_tools_panel,
          [](const sim::SceneInfo& info) { return !info.tools.empty(); }};
}

}  // namespace sandpit::app::editor
