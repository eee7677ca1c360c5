#include "app/editor/tree/graph.hpp"
#include "app/editor/tree/machine_view.hpp"
#include "app/editor/tree/panels.hpp"
#include "app/editor/tree/tree_toolbar.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

class TreePanel {
 public:
  void draw(Editor& editor, Workspace& work) {
    Bounds area =
        draw_tree_toolbar(editor, work, [this] { shows_states_ ? machine_view_.fit() : graph_.fit(); });
    const TreeEditing& editing = work.trees;
    const std::optional<bt::Address> machine = machine_view_.machine_to_show(editing);
    const std::tuple subject{&work, cat(editing.name(), "/", editing.subtree),
                             bt::is_machine(editing.root())};
    if (subject != subject_ || !machine) shows_states_ = bt::is_machine(editing.root());
    subject_ = subject;
    if (machine) area.min.y = draw_view_buttons(editing.path_of(*machine));
    if (area.size().y < px(20)) return;
    ImGui::SetCursorScreenPos(ui::im(area.min));
    if (!machine || !shows_states_) return graph_.draw(editor, work, area.size());
    const bool wants_graph = machine_view_.draw(editor, work, *machine, area.size());
    shows_states_ = !wants_graph;
  }

 private:
  /// Returns where the row ends.
  float draw_view_buttons(const std::string& machine_path) {
    ImGui::SetCursorPosX(px(5));
    if (ui::button("States", shows_states_)) shows_states_ = true;
    ImGui::SameLine(0, px(3));
    if (ui::button("Tree", !shows_states_)) shows_states_ = false;
    ImGui::SameLine(0, px(10));
    ui::text(shows_states_ ? ui::shortened(machine_path, ImGui::GetContentRegionAvail().x) : "",
             theme().muted);
    return ImGui::GetCursorScreenPos().y;
  }

  Graph graph_;
  MachineView machine_view_;
  bool shows_states_ = false;
  std::tuple<const Workspace*, std::string, bool>
      subject_;  ///< Which tree, and whether its root is a machine.
};

}  // namespace

bool has_trees(const sim::SceneInfo& info) { return !info.trees.empty(); }

Panel tree_panel() {
  return {"tree",    "\uf0e8", with_state<TreePanel>(),
          has_trees, false,    [](const Workspace& /*work*/) { return Vec2{px(200), px(130)}; }};
}

}  // namespace sandpit::app::editor
