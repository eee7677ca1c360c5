#include <utility>

#include "app/editor/panels/layer_export.hpp"
#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

void draw_ramp(const sim::FieldStyle& style) {
  ui::text(brief_text(style.low), theme().muted);
  ImGui::SameLine();
  const std::string high = brief_text(style.high);
  ImGui::Dummy(
      {std::max(ImGui::GetContentRegionAvail().x - static_cast<float>(ui::text_size(high).x) - px(6), 1.0F),
       ImGui::GetTextLineHeight()});
  const Bounds bar = ui::item_bounds().grown(-px(3));
  constexpr int steps = 40;
  for (int i = 0; i < steps; ++i) {
    const auto edge = [&bar](int step) { return std::round(bar.min.x + bar.size().x * step / steps); };
    ui::fill({{edge(i), bar.min.y}, {edge(i + 1), bar.max.y}},
             packed(theme().palette().ramp(style, static_cast<float>(i) / (steps - 1))));
  }
  ImGui::SameLine();
  ui::text(high, theme().muted);
}

void draw_swatch(ImU32 color) {
  ImGui::Dummy({px(10), ImGui::GetTextLineHeight()});
  const Vec2 centre = ui::item_bounds().centre();
  ui::fill(Bounds{centre, centre}.grown(px(5)), color, px(2));
}

void draw_legend(const sim::LayerSpec& spec, const sim::Layer& drawn) {
  ImGui::Indent(px(22));
  for (const sim::Field& field : drawn.fields) {
    if (field.style.ramp != sim::Ramp::hues && spec.legend.empty()) draw_ramp(field.style);
  }
  for (std::size_t i = 0; i < spec.legend.size() && spec.legend.size() > 1; ++i) {
    if (i > 0) ui::same_line_if_room(static_cast<float>(ui::text_size(spec.legend[i].meaning).x) + px(13));
    draw_swatch(packed(spec.legend[i].color));
    ImGui::SameLine(0, px(3));
    ui::text(spec.legend[i].meaning, theme().muted);
  }
  ImGui::Unindent(px(22));
}

void draw_opacity(float& opacity, float width) {
  ImGui::InvisibleButton("opacity", {width, ImGui::GetTextLineHeight()});
  const Bounds track = ui::item_bounds().grown(-px(4));
  if (ImGui::IsItemActive())
    opacity = static_cast<float>(std::clamp((ui::mouse().x - track.min.x) / track.size().x, 0.0, 1.0));
  const Vec2 knob{track.min.x + track.size().x * opacity, track.centre().y};
  ui::fill({{track.min.x, knob.y - px(1)}, {track.max.x, knob.y + px(1)}}, theme().line);
  ImGui::GetWindowDrawList()->AddCircleFilled(ui::im(knob), px(4),
                                              ImGui::IsItemHovered() ? theme().accent : theme().muted);
  ui::tooltip(cat("Opacity: ", fixed_text(opacity * 100, 0), "%"));
}

void draw_layer(Editor& editor, Workspace& work, std::size_t index) {
  const sim::LayerSpec& spec = work.declared().layers[index];
  const bool shown = work.shown[index];
  const float slider = px(44);
  const std::vector<sim::Field>& fields = work.frame->picture.layers[index].fields;
  const bool exports = shown && !fields.empty() && fields[0].style.ramp != sim::Ramp::hues;
  const float controls_at = ImGui::GetContentRegionMax().x - slider;
  const float name_width = std::max(ImGui::GetContentRegionAvail().x - slider - px(exports ? 40 : 20), 1.0F);
  if (ImGui::InvisibleButton("toggle", {name_width, ImGui::GetTextLineHeight()})) work.shown[index] = !shown;
  probe::item("layer", spec.name);
  ui::tooltip(spec.help);
  const Vec2 corner = ui::item_bounds().min;
  ui::draw_text(corner, shown ? icon::shown : icon::hidden,
                shown ? theme().accent : faded(theme().muted, 0.6F));
  ui::draw_text(corner + Vec2{px(22), 0}, ui::shortened(title_of(spec.name), name_width - px(22)),
                shown || ImGui::IsItemHovered() ? theme().text : theme().muted);
  if (!shown) return;
  if (spec.legend.size() == 1) {
    ImGui::SameLine(0, px(2));
    draw_swatch(packed(spec.legend[0].color));
    ui::tooltip(spec.legend[0].meaning);
  }
  if (exports) {
    ImGui::SameLine(controls_at - px(20));
    if (ImGui::InvisibleButton("export", {px(18), ImGui::GetTextLineHeight()}))
      export_layer(editor, work, index);
    probe::item("button", "export " + spec.name);
    ui::draw_text(ui::item_bounds().centre(), "\uf019",
                  ImGui::IsItemHovered() ? theme().accent : theme().muted, {0.5, 0.5});
    ui::tooltip("Export as CSV or PNG");
  }
  ImGui::SameLine(controls_at);
  draw_opacity(work.opacity[index], slider);
  draw_legend(spec, work.frame->picture.layers[index]);
}

void draw_terrain_legend() {
  for (const Terrain terrain : {wall, Terrain{2}, dearest_terrain}) {
    if (terrain != wall) ui::same_line_if_room(px(60));
    draw_swatch(packed(theme().palette().terrain(terrain)));
    ImGui::SameLine(0, px(3));
    ui::text(terrain == wall ? "wall" : cat("cost ", terrain), theme().muted);
  }
}

void draw_art_switch(Workspace& work) {
  if (ImGui::InvisibleButton("art",
                             {std::max(ImGui::GetContentRegionAvail().x, 1.0F), ImGui::GetTextLineHeight()}))
    work.shows_art = !work.shows_art;
  probe::item("layer", "level art");
  ui::tooltip("The level's own tiles. Its walls are outlined over them.");
  const Vec2 corner = ui::item_bounds().min;
  ui::draw_text(corner, work.shows_art ? icon::shown : icon::hidden,
                work.shows_art ? theme().accent : faded(theme().muted, 0.6F));
  ui::draw_text(corner + Vec2{px(22), 0}, "Level art", work.shows_art ? theme().text : theme().muted);
}

struct LayersPanel {
  const Workspace* shown = nullptr;

  void draw(Editor& editor, Workspace& work);
};

void LayersPanel::draw(Editor& editor, Workspace& work) {
  // A preset may show one layer far down the list, and its legend should be in view.
  const auto first_shown =
      std::exchange(shown, &work) == &work ? -1 : std::ranges::find(work.shown, true) - work.shown.begin();
  if (!work.frame->picture.map.empty()) draw_terrain_legend();
  if (work.frame->marks.art) draw_art_switch(work);
  for (std::size_t i = 0; i < work.declared().layers.size(); ++i) {
    if (!work.holds(work.declared().layers[i].when)) continue;
    ImGui::PushID(static_cast<int>(i));
    draw_layer(editor, work, i);
    ImGui::PopID();
    if (static_cast<std::ptrdiff_t>(i) == first_shown) ImGui::SetScrollHereY(0.6F);
  }
}

}  // namespace

Panel layers_panel() { return {"layers", "\uf24d", with_state<LayersPanel>()}; }

}  // namespace sandpit::app::editor
