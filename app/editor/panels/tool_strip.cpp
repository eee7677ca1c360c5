#include "app/editor/panels/tool_strip.hpp"

#include "app/editor/model/tools.hpp"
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

constexpr float name_size = 0.875F;
constexpr double name_inset = 25;  ///< In points.

/// Null is Select.
void draw_tool(Workspace& work, const sim::ToolSpec* tool, float width) {
  const std::string name = tool != nullptr ? tool->name : "select";
  if (ImGui::InvisibleButton(name.c_str(), {width, px(24)})) work.tool = tool;
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
  probe::item("button", name);
  const Bounds row = ui::item_bounds();
  const bool is_in_hand = work.tool == tool;
  if (is_in_hand || ImGui::IsItemHovered())
    ui::fill(row.grown(-px(1)), is_in_hand ? faded(theme().accent, 0.35F) : theme().raised, px(4));
  ui::draw_text({row.min.x + px(13), row.centre().y}, tool != nullptr ? tool->icon : icon::pointer,
                is_in_hand ? theme().text : theme().muted, {0.5, 0.5}, name_size);
  ui::draw_text({row.min.x + px(name_inset), row.centre().y}, title_of(name), theme().text, {0, 0.5},
                name_size);
  const std::string key = tool != nullptr ? tool_chord(work, *tool).text() : "Esc";
  ui::tooltip(
      tool != nullptr ? tool->help : "Click to inspect. Drag a marker to move it, or the ground to pan.",
      cat(title_of(name), key.empty() ? "" : cat(" (", key, ")")));
}

}  // namespace

double draw_tool_strip(Workspace& work, Bounds area) {
  double widest = ui::text_size("Select").x;
  for (const sim::ToolSpec& tool : work.info.tools) {
    if (work.holds(tool.when)) widest = std::max(widest, ui::text_size(title_of(tool.name)).x);
  }
  const float width = std::round(static_cast<float>(widest) * name_size + px(name_inset + 5));
  ImGui::SetCursorScreenPos(ui::im(area.min));
  ImGui::PushStyleVar(ImGuiStyleVar_ScrollbarSize, px(5));
  ImGui::BeginChild("tools", {width, static_cast<float>(area.size().y)});
  ImGui::PopStyleVar();
  draw_tool(work, nullptr, width);
  for (const sim::ToolSpec& tool : work.info.tools) {
    if (work.holds(tool.when)) draw_tool(work, &tool, width);
  }
  ImGui::EndChild();
  return width;
}

void draw_tool_options(Workspace& work, const sim::ToolSpec& tool) {
  ui::heading(cat(title_of(tool.name), " tool"));
  ui::hint(tool.help);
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

}  // namespace sandpit::app::editor
