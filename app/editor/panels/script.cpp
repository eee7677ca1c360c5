#include "app/editor/panels/panels.hpp"
#include "app/editor/shell/fields.hpp"
#include "app/editor/ui/code_box.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::editor {
namespace {

void ask_for_new_script(Editor& editor, Workspace& work) {
  const auto add = [kept = editor.documents.find(work.scene)](const std::string& name) {
    kept->scripts.apply();
    kept->scripts.replace(name, std::string(kept->info.scripting.starter));
  };
  editor.dialogs.show("New script",
                      name_dialog(editor.dialogs, "main", sim::names_in(work.scripts.all()), add));
}

void draw_script_buttons(Editor& editor, Workspace& work) {
  ScriptEditing& editing = work.scripts;
  const bool has_one = !editing.name().empty();
  std::string chosen = has_one ? editing.name() : "No script";
  ImGui::SetNextItemWidth(px(160));
  if (ui::combo("script", chosen, sim::names_in(editing.all()))) editing.show(chosen);
  const auto button = [](const char* symbol, const char* name, const char* help, bool is_enabled = true) {
    ui::same_line_if_room(px(30));
    return ui::icon_button(symbol, name, help, false, is_enabled);
  };
  if (button(icon::file, "new script", "Add a script")) ask_for_new_script(editor, work);
  if (button(icon::folder, "open script", "Open a .lua file as a script, and follow its changes on disk"))
    browse_and_open(editor, {"Open script", {".lua"}});
  if (button("\uf0c7", "save script",
             "Save this script as a file, to edit it in any editor. The scene follows the file.", has_one))
    editor.script_files.save(work);
  if (button("\uf1f8", "remove script", "Take this script out of the scene", has_one)) editing.remove();
  if (!has_one) return;
  ui::same_line_if_room(px(120));
  ImGui::AlignTextToFramePadding();
  const auto file = work.parts.scripts.find(editing.name());
  const std::string note =
      editing.is_draft_waiting()         ? "Recovered, and not applied yet. Ctrl+Enter in it applies it."
      : editing.has_draft()              ? "Ctrl+Enter, or a click outside, applies it."
      : file != work.parts.scripts.end() ? cat("Follows ", io::file_name_of(file->second.path))
                                         : "";
  ui::text(ui::shortened(note, ImGui::GetContentRegionAvail().x),
           editing.has_draft() ? theme().warning : theme().muted);
}

class ScriptPanel {
 public:
  void draw(Editor& editor, Workspace& work) {
    const std::optional<Fault>& fault = work.frame->fault;
    if (fault && fault != shown_fault_) {
      work.scripts.show(fault->script);
      box_.scroll_to(fault->line);
    }
    shown_fault_ = fault;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(3), px(5)});
    draw_script_buttons(editor, work);
    ImGui::PopStyleVar();
    if (work.scripts.name().empty())
      return ui::hint(
          "A Lua script adds leaves, rules, parameters, metrics and layers. The first button starts one, "
          "with an example in it.");
    if (fault) ui::wrapped(cat(icon::warning, " ", fault->text()), theme().error);
    const int marked_line = fault && fault->script == work.scripts.name() ? fault->line : 0;
    const Vec2 room = ui::vec(ImGui::GetContentRegionAvail());
    if (auto typed = box_.draw(work.scripts.text(), work.scripts.version(),
                               {room.x, std::max<double>(room.y, px(40))}, marked_line))
      work.scripts.type(std::move(*typed));
  }

 private:
  ui::CodeBox box_;
  std::optional<Fault> shown_fault_;
};

/// Where scripts are an extra, it takes room only once there is one.
bool is_scripted(const sim::SceneInfo& info) {
  return info.scripting && (info.scripting.words != nullptr || info.unscripted != nullptr);
}

}  // namespace

Panel script_panel() { return {"script", "\uf121", with_state<ScriptPanel>(), is_scripted}; }

}  // namespace sandpit::app::editor
