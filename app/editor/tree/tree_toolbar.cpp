#include "app/editor/tree/tree_toolbar.hpp"

#include <algorithm>

#include "app/editor/model/tree_navigation.hpp"
#include "app/editor/shell/fields.hpp"
#include "app/editor/tree/tree_menu.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

constexpr double margin_points = 5;

void ask_for_new_tree(Editor& editor, Workspace& work) {
  const auto add = [kept = editor.documents.find(work.scene)](const std::string& name) {
    kept->trees.replace(name, {{"ReactiveFallback"}});
  };
  editor.dialogs.show("New tree", name_dialog(editor.dialogs, "Guard", work.trees.names(), add));
}

/// In this row if it has room for something so wide, and otherwise at the margin of the next.
void make_room(float width) {
  ui::same_line_if_room(width + px(margin_points));
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), px(margin_points)));
}

bool tool_button(const char* symbol, const char* name, const char* help, bool active = false,
                 bool enabled = true) {
  make_room(ui::icon_button_width());
  return ui::icon_button(symbol, name, help, active, enabled);
}

void draw_choosers(TreeEditing& editing) {
  constexpr int buttons_beside = 4;
  const float room = ImGui::GetContentRegionAvail().x - px(margin_points + 1);
  std::string chosen = editing.name();
  ImGui::SetNextItemWidth(
      std::clamp(room - buttons_beside * (ui::icon_button_width() + px(3)), px(80), px(170)));
  if (ui::combo("tree", chosen, editing.names()))
    editing.show(static_cast<int>(index_of_name("tree", chosen, editing.names())));
  if (editing.source()->subtrees.empty()) return;
  Names parts = names_of(editing.source()->subtrees);
  parts.insert(parts.begin(), "root");
  chosen = bt::root_path(editing.subtree);
  make_room(px(100));
  ImGui::SetNextItemWidth(std::min(ImGui::GetContentRegionAvail().x - px(margin_points), px(130)));
  if (ui::combo("subtree", chosen, parts)) editing.show(editing.tree, chosen == "root" ? "" : chosen);
}

void draw_editing_buttons(Editor& editor, Workspace& work) {
  if (tool_button("\uf067", "add node",
                  "Add a node (A), into or after the selected one. Right-click a node for more."))
    show_palette(editor, work);
  if (work.info.names_own_trees) {
    if (tool_button(icon::file, "new tree", "Add a tree")) ask_for_new_tree(editor, work);
    if (tool_button("\uf1f8", "remove tree", "Take this tree out of the scene", false,
                    work.trees.names().size() > 1))
      work.trees.remove();
  } else if (tool_button(icon::file, "new tree", "Start this tree anew")) {
    work.trees.replace(work.trees.name(), {{"Sequence"}});
    work.trees.selection = {{}};
  }
  if (tool_button(icon::folder, "open tree",
                  "Open a file in place of this tree, and follow its changes on disk"))
    editor.tree_files.open(work);
  if (tool_button("\uf0c7", "save tree", "Save this tree, and follow the file's changes on disk"))
    editor.tree_files.save(work);
  if (tool_button("\uf002", "tree folder", "Find missing subtrees, and node types, in a folder of XML files"))
    editor.tree_files.search_folder(work);
}

void draw_source_button(Editor& editor, const Workspace& work) {
  const std::string file = work.frame->setup.tape->source_of(work.trees.name());
  if (file.empty()) return;
  make_room(px(100));
  if (ui::button("Edit this tree")) editor.opener.open_games_tree(file, work.trees.name());
  ui::tooltip(cat("Opens ", file, ". A game that watches that file takes your changes when you save."));
}

/// Returns whether it has found nothing.
bool draw_search(TreeEditing& editing) {
  make_room(px(70));
  ImGui::SetNextItemWidth(std::min(ImGui::GetContentRegionAvail().x - px(margin_points), px(200)));
  if (editing.wants_search) ImGui::SetKeyboardFocusHere();
  editing.wants_search = false;
  const std::string before = editing.search;
  const bool is_entered =
      ui::text_input("##find-node", editing.search, "Find", ImGuiInputTextFlags_EnterReturnsTrue);
  if (is_entered) ImGui::SetKeyboardFocusHere(-1);
  if (editing.search != before) editing.selection.clear();
  if (is_entered || editing.search != before) find_next(editing, editing.search);
  return !editing.search.empty() && editing.selection.empty() && ImGui::IsItemActive();
}

void draw_remark(const std::string& text, ImU32 color) {
  ImGui::SetCursorPosX(px(margin_points + 3));
  const std::string shown = ui::shortened(text, ImGui::GetContentRegionAvail().x - px(margin_points));
  ui::text(shown, color);
  if (shown != text) ui::tooltip(text);
}

/// A click on it selects the node.
void draw_problems(TreeEditing& editing) {
  const bt::Tree& tree = editing.compiled();
  if (tree.problems.empty()) return;
  const bt::Problem& first = tree.problems.front();
  draw_remark(
      cat(icon::warning, " ", tree.problems.size() > 1 ? cat(tree.problems.size(), " problems. ") : "",
          first.path, ": ", first.message),
      theme().warning);
  if (ImGui::IsItemClicked())
    reveal_step(editing,
                static_cast<int>(std::ranges::find(tree.origins, first.node) - tree.origins.begin()));
}

}  // namespace

Bounds draw_tree_toolbar(Editor& editor, Workspace& work, const std::function<void()>& fit) {
  TreeEditing& editing = work.trees;
  const Vec2 corner = ui::vec(ImGui::GetCursorScreenPos());
  Bounds area{corner, corner + ui::vec(ImGui::GetContentRegionAvail())};
  ImGui::SetCursorScreenPos(ui::im(corner + Vec2{px(margin_points), px(margin_points)}));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(3), px(4)});
  draw_choosers(editing);
  if (work.info.is_recording) {
    draw_source_button(editor, work);
  } else {
    draw_editing_buttons(editor, work);
  }
  if (fit && tool_button(icon::fit, "fit tree", "Show the whole tree")) fit();
  if (tool_button("\uf05b", "follow", "Keep the running node in view", editing.follows))
    editing.follows = !editing.follows;
  if (tool_button("\uf04a", "run back", "Run backward to the previous breakpoint (Ctrl+Left)", false,
                  !work.frame->marks.breakpoints.empty()))
    work.session.post(&Engine::run_back);
  const bool has_found_nothing = draw_search(editing);
  area.min.y = ImGui::GetCursorScreenPos().y;

  // Below the view, so that a remark that comes and goes does not move the nodes.
  const int remarks = static_cast<int>(has_found_nothing) + static_cast<int>(editing.is_outdated()) +
                      static_cast<int>(!editing.compiled().problems.empty());
  if (remarks > 0) area.max.y -= ImGui::GetTextLineHeightWithSpacing() * static_cast<float>(remarks) + px(2);
  ImGui::SetCursorScreenPos(ui::im({area.min.x, area.max.y + px(3)}));
  if (has_found_nothing) draw_remark("No node matches.", theme().warning);
  if (editing.is_outdated())
    draw_remark(work.frame->plays_as_recorded ? "As it was at this tick. It is edited later."
                                              : "As it was at this tick. Playing on uses the newest.",
                theme().accent);
  draw_problems(editing);
  ImGui::PopStyleVar();
  ImGui::SetCursorScreenPos(ui::im(area.min));
  return area;
}

}  // namespace sandpit::app::editor
