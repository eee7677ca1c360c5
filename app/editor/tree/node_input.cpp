#include "app/editor/tree/node_input.hpp"

#include <algorithm>

#include "app/editor/model/tree_navigation.hpp"
#include "app/editor/tree/tree_menu.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/bt/branches.hpp"

namespace sandpit::app::editor {
namespace {

void describe(const TreeEditing& editing, const bt::Node& node) {
  const ShownTree shown = ShownTree::of(editing);
  if (const std::string problem = shown.problem_of(node); !problem.empty())
    return ui::show_tooltip(problem, "Problem");
  if (const std::string error = shown.error_of(node); !error.empty()) return ui::show_tooltip(error, "Error");
  const bool runs_subtree = node.type == bt::subtree_type && node.children.empty();
  const std::string summary = cat(summary_of(node), runs_subtree ? "\nDouble-click to open it." : "");
  if (!summary.empty()) ui::show_tooltip(summary, node.label());
}

}  // namespace

bool press_node(Editor& editor, TreeEditing& editing, const TreeRow& row) {
  const bool was_selected = std::ranges::count(editing.selection, row.address) > 0;
  if (ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift) {
    std::erase(editing.selection, row.address);
    if (!was_selected) editing.selection.push_back(row.address);
  } else if (!was_selected) {
    editing.selection = {row.address};
  }
  editing.is_inspected = true;
  editor.layout().bring_forward("inspector");
  const bool has_opened =
      ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && open_subtree(editing, row.address);
  return !has_opened && !editing.selection.empty();
}

void drag_selection(TreeEditing& editing, const TreeRow* target, Bounds bounds, bool released) {
  constexpr double middle_part = 0.28;  // Of the node's height, each way.
  if (editing.selection.empty()) return;
  ui::plate(ui::mouse() + Vec2{px(14), px(10)},
            editing.selection.size() == 1 ? bt::node_at(editing.root(), editing.selection[0])->label()
                                          : cat(editing.selection.size(), " nodes"),
            theme().text);
  const auto holds_target = [target](const bt::Address& moved) {
    return bt::is_within(target->address, moved);
  };
  if (target == nullptr || std::ranges::any_of(editing.selection, holds_target)) return;
  const bool takes_children =
      bt::takes_children(bt::kind_of(*target->node, *editing.source(), editing.library()));
  const double offset = (ui::mouse().y - bounds.centre().y) / bounds.size().y;
  const bool into = target->parent < 0 || (takes_children && std::abs(offset) < middle_part);
  if (!into) bounds.min.y = bounds.max.y = offset < 0 ? bounds.min.y - px(1) : bounds.max.y + px(1);
  ui::outline(bounds.grown(px(1)), theme().accent, px(2), 2);
  if (!released) return;
  const bt::Address parent(target->address.begin(), target->address.end() - (into ? 0 : 1));
  const int index =
      into ? static_cast<int>(target->node->children.size()) : target->address.back() + (offset < 0 ? 0 : 1);
  editing.edit([&](bt::Source&, bt::Node& root) {
    editing.selection = bt::move_nodes(root, editing.selection, parent, index);
  });
}

void handle_nodes(Editor& editor, Workspace& work, const TreeRow* pointed) {
  TreeEditing& editing = work.trees;
  if (editor.gives_keys_to_tree && !ImGui::IsMouseDown(ImGuiMouseButton_Left) && !editor.dialogs.is_open()) {
    editor.gives_keys_to_tree = false;
    ImGui::SetWindowFocus();
  }
  if (ImGui::IsWindowFocused()) editor.keys_taken_until = ImGui::GetFrameCount() + 1;
  if (pointed != nullptr && !ImGui::IsAnyMouseDown()) describe(editing, *pointed->node);
  if (ImGui::IsItemHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
    if (pointed != nullptr && std::ranges::count(editing.selection, pointed->address) == 0)
      editing.selection = {pointed->address};
    ImGui::OpenPopup("node menu");
  }
  ImGui::SetNextWindowSizeConstraints({0, 0}, ImGui::GetIO().DisplaySize);
  if (ImGui::BeginPopup("node menu")) {
    for (const Action& action : node_actions(editor, work)) {
      if (!action.label.empty()) draw_menu_item(action);
    }
    ui::close_on_escape();
    ImGui::EndPopup();
  } else if (ImGui::IsWindowFocused() && !editor.input.presses.empty() && !ImGui::GetIO().WantTextInput) {
    for (const Action& action : node_actions(editor, work)) {
      const bool is_pressed = action.chord.key != 0 && editor.take_press(action.chord);
      if (is_pressed && action.enabled) attempt(action.run);
    }
  }
}

int NodeFollower::row_to_show(const Workspace& work, const TreeRows& shown) {
  const TreeEditing& editing = work.trees;
  const bt::Mind* mind = editing.mind();
  const sim::Tick tick = work.frame->world->tick();
  const bool is_new_view = work_ != &work || drawn_frame_ + 1 != ImGui::GetFrameCount();
  const bool has_new_selection =
      is_new_view || reveals_ != editing.reveals || selection_ != editing.selection;
  const bool has_time_moved = tick != tick_;
  const std::pair running = mind != nullptr
                                ? std::pair(mind->agent, bt::active_step(editing.compiled(), *mind))
                                : std::pair(-1, -1);
  const bool has_new_runner = is_new_view || running != running_;
  work_ = &work;
  reveals_ = editing.reveals;
  selection_ = editing.selection;
  running_ = running;
  tick_ = tick;
  drawn_frame_ = ImGui::GetFrameCount();

  if (ImGui::IsMouseDown(ImGuiMouseButton_Left) && ImGui::IsWindowFocused())
    return -1;  // Nothing moves under a click.
  if (has_new_selection && !editing.selection.empty()) return shown.index_of(editing.selection.back());
  // An edit gives the running node another number, and that must not take the view from what is being edited.
  const bool may_follow = editing.follows && (has_time_moved || editing.selection.empty());
  return may_follow && has_new_runner ? shown.index_for(editing.compiled(), running.second) : -1;
}

}  // namespace sandpit::app::editor
