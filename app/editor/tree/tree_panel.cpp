#include "app/editor/shell/fields.hpp"
#include "app/editor/tree/graph.hpp"
#include "app/editor/tree/panels.hpp"
#include "app/editor/tree/tree_menu.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

void draw_history(Workspace& work, Bounds strip) {
  const Frame& frame = *work.frame;
  ImGui::SetCursorScreenPos(ui::im(strip.min));
  ImGui::InvisibleButton("history", ui::im(strip.size()));
  probe::item("tree", "history");
  const double tick_width = strip.size().x / static_cast<double>(std::max<sim::Tick>(frame.end_tick + 1, 60));
  const auto x_of = [&](sim::Tick tick) { return strip.min.x + tick_width * static_cast<double>(tick); };
  const auto under = std::clamp<sim::Tick>(
      static_cast<sim::Tick>(std::max(ui::mouse().x - strip.min.x, 0.0) / tick_width), 0, frame.end_tick);
  if (frame.leaves.size() < 2) {
    const char* hint = work.trees.mind() != nullptr ? "Play, and this strip shows which leaf ran when."
                                                    : "Select an agent to see this tree run.";
    ui::draw_text({strip.min.x + px(8), strip.centre().y}, hint, theme().muted, {0, 0.5});
  }
  using enum sim::Hue;
  constexpr std::array hues{blue, orange, green, purple, yellow, sky, red, grey};
  std::map<std::string, sim::Hue> hue_of;  // In order of appearance, so that neighbours differ.
  for (std::size_t i = 0; i + 1 < frame.leaves.size(); ++i) {
    const LeafLog::Span& span = frame.leaves[i];
    const sim::Tick end = frame.leaves[i + 1].from;
    if (span.leaf.empty()) continue;
    const Bounds bar{{x_of(span.from), strip.min.y + px(2)},
                     {std::max(x_of(end) - 1, x_of(span.from) + 1), strip.max.y - px(2)}};
    const sim::Hue hue = hue_of.try_emplace(span.leaf, hues[hue_of.size() % hues.size()]).first->second;
    ui::fill(bar, packed(sim::Color(hue, 0.4)));
    if (bar.size().x > px(36))
      ui::draw_text({bar.min.x + px(4), bar.centre().y}, ui::shortened(span.leaf, bar.size().x - px(6)),
                    theme().text, {0, 0.5});
    if (ImGui::IsItemHovered() && under >= span.from && under < end)
      ui::show_tooltip(cat("Ticks ", span.from, " to ", end - 1, ". Click to go here."), span.leaf);
  }
  const double now = x_of(frame.world->tick());
  ui::fill({{now, strip.min.y}, {now + px(2), strip.max.y}}, theme().text);
  if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0))
    work.pause_at(under);
}

void ask_for_new_tree(Editor& editor, Workspace& work) {
  const auto add = [kept = editor.documents.find(work.scene)](const std::string& name) {
    kept->trees.replace(name, {{"ReactiveFallback"}});
  };
  editor.dialogs.show("New tree", name_dialog(editor.dialogs, "Guard", work.trees.names(), add));
}

class TreePanel {
 public:
  void draw(Editor& editor, Workspace& work) {
    const Bounds area{ui::vec(ImGui::GetCursorScreenPos()),
                      ui::vec(ImGui::GetCursorScreenPos()) + ui::vec(ImGui::GetContentRegionAvail())};
    ImGui::SetCursorScreenPos(ui::im(area.min + Vec2{px(6), px(5)}));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(3), px(5)});
    draw_choosers(work.trees);
    draw_buttons(editor, work);
    ImGui::PopStyleVar();
    const double top = ImGui::GetCursorScreenPos().y;
    const Bounds strip{{area.min.x, area.max.y - ImGui::GetFrameHeight()}, area.max};
    if (strip.min.y - top < 10) return;
    ImGui::SetCursorScreenPos(ui::im({area.min.x, top}));
    graph_.draw(editor, work, {area.size().x, strip.min.y - top}, search_);
    const std::vector<bt::Problem>& problems = work.trees.compiled().problems;
    if (!problems.empty()) {
      const std::string text =
          cat(icon::warning, " ", problems.size() > 1 ? cat(problems.size(), " problems. ") : "",
              problems[0].path, ": ", problems[0].message);
      ui::plate({area.min.x + px(6), strip.min.y - px(4)}, ui::shortened(text, area.size().x - px(30)),
                theme().warning, {0, 1});
    }
    if (work.trees.is_outdated())
      ui::plate(
          {area.min.x + px(6), top + px(4)},
          ui::shortened(work.frame->plays_as_recorded ? "As it was at this tick. It is edited later."
                                                      : "As it was at this tick. Playing on uses the newest.",
                        area.size().x - px(30)),
          theme().accent);
    if (graph_.found_nothing)
      ui::plate({area.max.x - px(6), top + px(4)}, "No node matches.", theme().warning, {1, 0});
    draw_history(work, strip);
  }

 private:
  static void draw_choosers(TreeEditing& editing) {
    std::string chosen = editing.name();
    ImGui::SetNextItemWidth(px(160));
    if (ui::combo("tree", chosen, editing.names()))
      editing.show(static_cast<int>(index_of_name("tree", chosen, editing.names())));
    if (editing.source()->subtrees.empty()) return;
    Names parts = names_of(editing.source()->subtrees);
    parts.insert(parts.begin(), "root");
    chosen = bt::root_path(editing.subtree);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(px(90));
    if (ui::combo("subtree", chosen, parts)) editing.show(editing.tree, chosen == "root" ? "" : chosen);
  }

  static bool button(const char* symbol, const char* name, const char* help, bool active = false,
                     bool enabled = true) {
    ui::same_line_if_room(px(30));
    return ui::icon_button(symbol, name, help, active, enabled);
  }

  void draw_editing_buttons(Editor& editor, Workspace& work) {
    if (button("\uf067", "add node",
               "Add a node (A), into or after the selected one. Right-click a node for more."))
      show_palette(editor, work);
    if (work.info.names_own_trees) {
      if (button(icon::file, "new tree", "Add a tree")) ask_for_new_tree(editor, work);
      if (button("\uf1f8", "remove tree", "Take this tree out of the scene", false,
                 work.trees.names().size() > 1))
        work.trees.remove();
    } else if (button(icon::file, "new tree", "Start this tree anew")) {
      work.trees.replace(work.trees.name(), {{"Sequence"}});
      work.trees.selection = {{}};
      graph_.fit();
    }
    if (button(icon::folder, "open tree",
               "Open a file in place of this tree, and follow its changes on disk"))
      editor.tree_files.open(work);
    if (button("\uf0c7", "save tree", "Save this tree, and follow the file's changes on disk"))
      editor.tree_files.save(work);
    if (button("\uf002", "tree folder", "Find missing subtrees, and node types, in a folder of XML files"))
      editor.tree_files.search_folder(work);
  }

  static void draw_source_button(Editor& editor, const Workspace& work) {
    const std::string file = work.frame->setup.tape->source_of(work.trees.name());
    if (file.empty()) return;
    ui::same_line_if_room(px(110));
    if (ui::button("Edit this tree")) editor.opener.open_games_tree(file, work.trees.name());
    ui::tooltip(cat("Opens ", file, ". A game that watches that file takes your changes when you save."));
  }

  void draw_buttons(Editor& editor, Workspace& work) {
    if (work.info.is_recording) {
      draw_source_button(editor, work);
    } else {
      draw_editing_buttons(editor, work);
    }
    if (button(icon::fit, "fit tree", "Show the whole tree")) graph_.fit();
    if (button("\uf05b", "follow", "Keep the running leaf in view", graph_.follows))
      graph_.follows = !graph_.follows;
    if (button("\uf04a", "run back", "Run backward to the previous breakpoint (Ctrl+Left)", false,
               !work.frame->marks.breakpoints.empty()))
      work.session.post(&Engine::run_back);
    ui::same_line_if_room(px(90));
    ImGui::SetNextItemWidth(std::min(ImGui::GetContentRegionAvail().x - px(6), px(200)));
    const std::string before = search_;
    const bool entered = ui::text_input("##find-node", search_, "Find", ImGuiInputTextFlags_EnterReturnsTrue);
    if (entered) ImGui::SetKeyboardFocusHere(-1);
    if (search_ != before) work.trees.selection.clear();
    if (entered || search_ != before) graph_.find_next(work.trees, search_);
  }

  Graph graph_;
  std::string search_;
};

}  // namespace

bool has_trees(const sim::SceneInfo& info) { return !info.trees.empty(); }

Panel tree_panel() { return {"tree", "\uf0e8", with_state<TreePanel>(), has_trees, false}; }

}  // namespace sandpit::app::editor
