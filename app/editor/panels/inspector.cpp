#include "app/editor/panels/panels.hpp"
#include "app/editor/panels/thing_inspector.hpp"
#include "app/editor/panels/tool_strip.hpp"
#include "app/editor/tree/node_inspector.hpp"
#include "app/editor/tree/node_table.hpp"
#include "app/editor/tree/recorded_node.hpp"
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

/// It leaves out the title `known`, and what the bar above the map already says.
void draw_facts(const Frame& frame, const std::string& known) {
  const std::vector<sim::Picture::Notice>& notices = frame.picture.notices;
  const float column = ImGui::GetCursorPosX() + std::min(ImGui::GetContentRegionAvail().x * 0.42F, px(160));
  for (const sim::Section& section : frame.inspection.sections) {
    if (section.title != known) ui::heading(section.title);
    const bool is_notice =
        std::ranges::find(notices, section.text, &sim::Picture::Notice::text) != notices.end();
    if (!section.text.empty() && !is_notice) ui::wrapped(section.text);
    if (!section.histogram.counts.empty()) draw_histogram(section.histogram);
    for (const sim::Share& share : section.shares) draw_share(share);
    for (const auto& [name, value] : section.rows) {
      const std::string shown = ui::shortened(name, column - ImGui::GetCursorPosX() - px(4));
      ui::text(shown, theme().muted);
      if (shown != name) ui::tooltip(name);
      ImGui::SameLine(column);
      ui::wrapped(value);
    }
  }
}

/// It follows whatever was taken up last: a tool, a node, a thing, an agent or a cell.
class InspectorPanel {
 public:
  void draw(Editor& editor, Workspace& work) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(3)});
    const bool has_node = !work.declared().trees.empty() && work.trees.is_inspected;
    const bool has_new_tool = work.tool != nullptr && work.tool != shown_tool_;
    shown_tool_ = work.tool;
    if (has_new_tool) work.trees.is_inspected = false;
    if (has_node && !has_new_tool) {
      draw_node_inspector(editor, work);
    } else {
      if (work.tool != nullptr) draw_tool_options(work, *work.tool);
      draw_selection(editor, work);
    }
    ImGui::PopStyleVar();
  }

 private:
  void draw_selection(const Editor& editor, Workspace& work) {
    const sim::Inspection& inspection = work.frame->inspection;
    // With a tool that places things, the options are all that the Inspector has room for.
    if (work.tool != nullptr && !work.tool->name_stem.empty()) return;
    if (work.stage.selection.empty()) {
      const bool lacks_subject = !work.selection || inspection.sections.empty();
      if (lacks_subject && !work.info.is_game && work.tool == nullptr)
        ui::hint(work.declared().trees.empty() ? "Click a cell or an agent."
                                               : "Click an agent, a cell or a node.");
      draw_facts(*work.frame, "");
      return draw_tallies(work);
    }
    const std::string name = work.stage.selection.front();
    const sim::Thing* first = work.stage.find(name);
    const bool is_one_agent = work.stage.selection.size() == 1 && first != nullptr && first->agent >= 0;
    ImGui::PushID("things");
    ThingInspector::draw_title(work.stage);
    // Before the run begins there is little to tell, and the agent is being set up.
    const bool has_facts = is_one_agent && work.frame->world->tick() > 0;
    if (has_facts && !work.declared().trees.empty()) draw_agents_tables(work);
    if (has_facts) draw_facts(*work.frame, name);
    if (has_facts) ui::heading("Properties");
    things_.draw_properties(editor, work);
    ImGui::PopID();
  }

  ThingInspector things_;
  const sim::ToolSpec* shown_tool_ = nullptr;
};

}  // namespace

Panel inspector_panel() { return {"inspector", "\uf002", with_state<InspectorPanel>()}; }

}  // namespace sandpit::app::editor
