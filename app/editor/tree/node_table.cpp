#include "app/editor/tree/node_table.hpp"

#include "app/editor/model/tree_navigation.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/bt/utility.hpp"

namespace sandpit::app::editor {
namespace {

ImU32 color_of(bt::Table::Standing standing) {
  return standing == bt::Table::Standing::chosen ? theme().good
         : standing == bt::Table::Standing::out  ? theme().muted
                                                 : theme().text;
}

/// A column of short cells takes what it needs, and the others share the rest.
void set_up_columns(const bt::Table& table) {
  constexpr double widest_fixed = 40;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    double widest = 0;
    for (const bt::Table::Row& row : table.rows)
      widest = std::max(widest, ui::text_size(row.cells[column]).x);
    const bool is_short = column > 0 && widest <= px(widest_fixed);
    for (const std::string_view word : split_blanks(table.columns[column]))
      widest = std::max(widest, ui::text_size(word).x);
    ImGui::TableSetupColumn("",
                            is_short ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch,
                            static_cast<float>(std::min<double>(widest + 1, px(120))));
  }
}

/// Returns the step of the row that was clicked, or `no_step`.
int draw_rows(const bt::Table& table) {
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {px(3), px(2)});
  int clicked = bt::no_step;
  if (ImGui::BeginTable("weighed", static_cast<int>(table.columns.size()),
                        ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX)) {
    set_up_columns(table);
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    for (const std::string& column : table.columns) {
      ImGui::TableNextColumn();
      ui::wrapped(column, theme().muted);
    }
    for (const bt::Table::Row& row : table.rows) {
      ImGui::TableNextRow();
      ImGui::PushID(static_cast<int>(&row - table.rows.data()));
      for (const std::string& cell : row.cells) {
        ImGui::TableNextColumn();
        if (&cell != row.cells.data() || row.step == bt::no_step) {
          ui::wrapped(cell, color_of(row.standing));
        } else if (ui::link(cell, "weighed " + cell, "Select this node", color_of(row.standing))) {
          clicked = row.step;
        }
      }
      probe::text("weighed " + row.cells.front(), join(row.cells, " | "));
      ImGui::PopID();
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
  return clicked;
}

/// The last place on the slider is the outcome.
void draw_stepper(int& stage, int stages) {
  int shown = stage == bt::Table::outcome ? stages : std::min(stage, stages);
  const int before = shown;
  if (ui::icon_button(icon::step_back, "earlier in search", "Step back through the search", false, shown > 0))
    --shown;
  ImGui::SameLine(0, px(2));
  if (ui::icon_button(icon::step_forward, "later in search", "Step on through the search", false,
                      shown < stages))
    ++shown;
  ImGui::SameLine(0, px(4));
  ImGui::SetNextItemWidth(-1);
  ImGui::SliderInt("##stage", &shown, 0, stages, cat("Search: %d of ", stages).c_str(),
                   ImGuiSliderFlags_AlwaysClamp);
  if (shown != before) stage = shown == stages ? bt::Table::outcome : shown;
}

/// For a table whose rows are options.
void draw_score_plot_button(Workspace& work, const bt::MindView& view, const bt::Table& table) {
  const auto is_option = [&view](const bt::Table::Row& row) {
    return row.step != bt::no_step && bt::score_of(view, row.step);
  };
  if (std::ranges::none_of(table.rows, is_option) || !ui::button("Plot the scores")) return;
  std::erase_if(work.plotted_keys, [](const Watch::Key& key) { return key.is_score(); });
  bt::for_each_node(*view.tree.source, [&](const bt::Node& node, const std::string& path) {
    const auto is_its = [&](const bt::Table::Row& row) {
      return is_option(row) && view.tree.origins[row.step] == &node;
    };
    if (std::ranges::any_of(table.rows, is_its))
      work.plotted_keys.push_back({view.mind.agent, node.label(), work.trees.name() + path});
  });
}

void draw_table_of(Workspace& work, const bt::MindView& view, int step) {
  ImGuiStorage& kept = *ImGui::GetStateStorage();
  const ImGuiID stage_id = ImGui::GetID("stage");
  int stage = kept.GetInt(stage_id, bt::Table::outcome);
  bt::Table table = bt::table_of(view, step, stage);
  const ImGuiID length_id = ImGui::GetID("stages");
  const bool is_new_search = kept.GetInt(length_id) != table.stages;
  kept.SetInt(length_id, table.stages);
  if (is_new_search && stage != bt::Table::outcome) {
    stage = bt::Table::outcome;
    table = bt::table_of(view, step, stage);
  }
  if (table.summary.empty()) return;
  if (table.stages > 0) draw_stepper(stage, table.stages);
  kept.SetInt(stage_id, stage);
  ui::wrapped(table.summary);
  probe::text("weighed", table.summary);
  const int clicked = table.rows.empty() ? bt::no_step : draw_rows(table);
  draw_score_plot_button(work, view, table);
  if (clicked != bt::no_step) reveal_step(work.trees, clicked);
}

/// Those that are choosing for it now, and the query that it made last.
std::vector<int> deciding_steps(const bt::MindView& view) {
  constexpr std::size_t most_shown = 3;
  std::vector<int> steps;
  for (int step = 0; step < std::ssize(view.tree.steps) && steps.size() < most_shown; ++step) {
    const bt::NodeType* type = view.tree.steps[step].type;
    const bt::Stamp visited = view.mind.nodes[step].visited;
    const bool is_at_work = visited != 0 && visited == view.mind.nodes[0].visited;
    if (is_at_work && type != nullptr && (type->name == "UtilitySelector" || type->name == "Planner"))
      steps.push_back(step);
  }
  if (const bt::NodeData* query = view.mind.latest_report()) steps.push_back(query->step);
  return steps;
}

}  // namespace

void draw_node_table(Workspace& work, const bt::Node& node) {
  const std::optional<bt::MindView> view = work.trees.mind_view();
  const int step = view ? work.trees.step_of(node) : bt::no_step;
  if (step != bt::no_step) draw_table_of(work, *view, step);
}

void draw_agents_tables(Workspace& work) {
  const std::optional<bt::MindView> view = work.trees.mind_view();
  if (!view) return;
  for (const int step : deciding_steps(*view)) {
    ImGui::PushID(step);
    const std::string name(bt::label_of(view->tree, step));
    if (ui::link(name, "decider " + name, "Select this node")) reveal_step(work.trees, step);
    draw_table_of(work, *view, step);
    ImGui::Separator();
    ImGui::PopID();
  }
}

}  // namespace sandpit::app::editor
