#include "app/editor/tree/recorded_node.hpp"

#include "app/editor/tree/node_status.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

void draw_fact(const std::string& name, const std::string& value) {
  ui::field_label(name);
  ui::wrapped(value);
}

void draw_selected_node(Workspace& work) {
  const TreeEditing& editing = work.trees;
  const bt::Node& node = *bt::node_at(editing.root(), editing.selection[0]);
  const std::vector<const bt::Node*>& origins = editing.compiled().origins;
  const auto step = static_cast<std::size_t>(std::ranges::find(origins, &node) - origins.begin());
  ui::heading(node.label());
  draw_node_status(work, bt::Address(editing.selection[0]));
  if (node.label() != node.type) draw_fact("Type", node.type);
  if (editing.mind() != nullptr)
    draw_fact("Status", bt::status_names[static_cast<int>(editing.mind()->nodes[step].status)]);
  for (const auto& [port, value] : node.params) draw_fact(port, plain_text(value));
  if (step >= work.frame->inspection.tallies.size()) return;
  const sim::NodeTally& tally = work.frame->inspection.tallies[step];
  draw_fact("Runs", cat(tally.runs));
  draw_fact("Successes", cat(tally.successes));
  draw_fact("Failures", cat(tally.failures));
  draw_fact("Halts", cat(tally.halts));
  draw_fact("Time running", cat(brief_text(tally.seconds_running), " s"));
}

struct TallyTable {
  Workspace& work;
  bt::Address address;

  void add_rows(int step) {
    const bt::Tree& tree = work.trees.compiled();
    const sim::NodeTally& tally = work.frame->inspection.tallies[step];
    constexpr std::size_t deepest_indent = 6;
    const std::string indent(2 * std::min(address.size(), deepest_indent), ' ');
    const Names cells{indent + tree.origins[step]->label(), cat(tally.runs), cat(tally.successes),
                      cat(tally.failures), brief_text(tally.seconds_running)};
    if (ui::table_row(cells, tally.runs > 0 ? theme().text : theme().muted, cat("tally ", step)))
      work.trees.selection = {address};
    for (int child = 0; child < tree.steps[step].child_count; ++child) {
      address.push_back(child);
      add_rows(tree.steps[step].first_child + child);
      address.pop_back();
    }
  }
};

}  // namespace

void draw_recorded_node(Workspace& work) {
  if (work.trees.selection.size() == 1) draw_selected_node(work);
  draw_tallies(work);
}

void draw_tallies(Workspace& work) {
  if (work.frame->inspection.tallies.empty()) return;
  ui::heading("Up to this tick");
  if (!ui::begin_table("tallies", {"Node", "Runs", icon::check, icon::close, "Seconds"})) return;
  TallyTable{work}.add_rows(0);
  ImGui::EndTable();
}

}  // namespace sandpit::app::editor
