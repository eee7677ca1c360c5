#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

void draw_histogram(const sim::Histogram& histogram) {
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(48) + ImGui::GetTextLineHeight()});
  const Bounds all = ui::item_bounds();
  const Bounds chart{all.min, all.max - Vec2{0, ImGui::GetTextLineHeight()}};
  const double tallest = std::max(std::ranges::max(histogram.counts), 1.0);
  const double width = chart.size().x / static_cast<double>(histogram.counts.size());
  ui::fill(chart, theme().ground, px(3));
  double left = chart.min.x;
  double from = histogram.first;
  for (const double count : histogram.counts) {
    ui::fill(
        {{left + 1, chart.max.y - (chart.size().y - px(4)) * count / tallest}, {left + width, chart.max.y}},
        theme().accent);
    if (ImGui::IsItemHovered() && ui::mouse().x >= left && ui::mouse().x < left + width) {
      ui::show_tooltip(cat(count, " with ", histogram.axis, " from ", brief_text(from), " to ",
                           brief_text(from + histogram.bar_width)));
    }
    left += width;
    from += histogram.bar_width;
  }
  ui::draw_text({all.min.x, all.max.y}, brief_text(histogram.first), theme().muted, {0, 1});
  ui::draw_text({all.centre().x, all.max.y}, histogram.axis, theme().muted, {0.5, 1});
  ui::draw_text(all.max, brief_text(from), theme().muted, {1, 1});
}

void draw_share(const sim::Share& share) {
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, ImGui::GetTextLineHeight()});
  const Bounds row = ui::item_bounds();
  const ImU32 ink = share.is_chosen ? theme().text : theme().muted;
  ui::fill(row, theme().ground, px(3));
  ui::fill({row.min, {row.min.x + row.size().x * std::clamp(share.value, 0.0, 1.0), row.max.y}},
           faded(share.is_chosen ? theme().accent : theme().muted, 0.45F), px(3));
  ui::draw_text({row.min.x + px(4), row.min.y}, share.name, ink);
  ui::draw_text({row.max.x - px(4), row.min.y}, fixed_text(100 * share.value, 1) + "%", ink, {1, 0});
}

void draw_inspector_panel(Editor& /*editor*/, Workspace& work) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(3)});
  if ((!work.selection || work.frame->inspection.sections.empty()) && !work.info.is_game)
    ui::hint("Click a cell or an agent with the Select tool.");
  const float column = ImGui::GetCursorPosX() + std::min(ImGui::GetContentRegionAvail().x * 0.42F, px(160));
  for (const sim::Section& section : work.frame->inspection.sections) {
    ui::heading(section.title);
    if (!section.text.empty()) ui::wrapped(section.text);
    if (!section.histogram.counts.empty()) draw_histogram(section.histogram);
    for (const sim::Share& share : section.shares) draw_share(share);
    for (const auto& [name, value] : section.rows) {
      ui::text(ui::shortened(name, column - ImGui::GetCursorPosX() - px(4)), theme().muted);
      ImGui::SameLine(column);
      ui::wrapped(value);
    }
  }
  ImGui::PopStyleVar();
}

}  // namespace

Panel inspector_panel() { return {"inspector", "\uf002", draw_inspector_panel}; }

}  // namespace sandpit::app::editor
