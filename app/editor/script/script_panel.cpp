#include "app/editor/script/script_panel.hpp"

#include "app/editor/script/code_keys.hpp"
#include "app/editor/script/code_view.hpp"
#include "app/editor/script/find_bar.hpp"
#include "app/editor/script/suggestion_list.hpp"
#include "app/editor/shell/fields.hpp"
#include "app/editor/ui/probe.hpp"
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
}

void draw_draft_note(const Workspace& work) {
  const ScriptEditing& editing = work.scripts;
  const auto file = work.parts.scripts.find(editing.name());
  std::string note =
      file != work.parts.scripts.end() ? cat("Follows ", io::file_name_of(file->second.path)) : "";
  if (editing.has_draft()) note = "Ctrl+Enter, or a click outside, applies it.";
  if (editing.is_draft_waiting()) note = "Recovered, and not applied yet. Ctrl+Enter in it applies it.";
  // Beside the buttons whatever the room, so that the text does not move when a note comes.
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  ui::text(ui::shortened(note, ImGui::GetContentRegionAvail().x),
           editing.has_draft() ? theme().warning : theme().muted);
}

/// A fault that was not raised by a running function, such as a syntax error, has only its own place.
std::vector<Fault::Call> calls_of(const Fault& fault) {
  return fault.calls.empty() ? std::vector{Fault::Call{fault.script, fault.line}} : fault.calls;
}

class ScriptPanel {
 public:
  void draw(Editor& editor, Workspace& work) {
    // Once it has been out of sight, it has to be clicked again.
    if (drawn_frame_ + 1 != ImGui::GetFrameCount() || editor.dialogs.is_open()) leave();
    drawn_frame_ = ImGui::GetFrameCount();
    follow_fault(work);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(3), px(5)});
    draw_script_buttons(editor, work);
    const bool has_script = !work.scripts.name().empty();
    if (has_script) draw_editing_rows(editor, work);
    ImGui::PopStyleVar();
    if (!has_script)
      return ui::hint(
          "A Lua script adds leaves, rules, parameters, metrics and layers. The first button starts one, "
          "with an example in it.");
    draw_code(work);
    draw_footer();
    if (work.frame->fault) draw_fault(work, *work.frame->fault);
    if (has_focus_) editor.typing_until = ImGui::GetFrameCount() + 1;
    if (has_focus_ || code_.revision() != given_revision_) work.scripts.type(code_.text());
    given_revision_ = code_.revision();
  }

 private:
  static constexpr std::size_t most_calls_in_view = 4;

  void leave() {
    has_focus_ = false;
    suggestions_.close();
  }

  void follow_script(const Workspace& work) {
    const ScriptEditing& editing = work.scripts;
    if (editing.version() == version_) return;
    version_ = editing.version();
    code_.reset(editing.text());
    given_revision_ = code_.revision();
    if (editing.name() != shown_name_) code_.move_to(0);
    shown_name_ = editing.name();
    suggestions_.close();
    words_ =
        work.info.scripting.words != nullptr ? work.info.scripting.words() : std::vector<sim::ScriptWord>();
  }

  void go_to(Workspace& work, const std::string& script, int line) {
    work.scripts.show(script);
    if (work.scripts.name() != script) return;
    follow_script(work);
    code_.move_to(code_.place_at(line - 1, 0));
    code_.move(CodeText::Move::line_start, false);
    view_.centre_cursor();
  }

  void follow_fault(Workspace& work) {
    const std::optional<Fault>& fault = work.frame->fault;
    if (fault && fault != shown_fault_ && !work.scripts.has_draft()) go_to(work, fault->script, fault->line);
    shown_fault_ = fault;
  }

  void draw_editing_rows(Editor& editor, Workspace& work) {
    follow_script(work);
    const Vec2 corner = ui::vec(ImGui::GetWindowPos());
    const bool is_on_panel = Bounds{corner, corner + ui::vec(ImGui::GetWindowSize())}.contains(ui::mouse());
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !suggestions_.contains(ui::mouse())) {
      suggestions_.close();
      if (!is_on_panel) leave();
    }
    if (has_focus_) take_keys(editor, work);
    ui::same_line_if_room(px(30));
    if (ui::icon_button("\uf002", "find in script", "Find and replace (Ctrl+F)"))
      finder_.open_for_text(code_);
    ui::same_line_if_room(px(30));
    if (ui::icon_button("\uf0cb", "go to line", "Go to a line (Ctrl+G)")) finder_.open_for_line();
    draw_draft_note(work);
    if (finder_.draw(code_)) view_.centre_cursor();
    has_focus_ = has_focus_ || finder_.has_keys();
  }

  /// Those that are not the text's own. Returns whether it was one.
  bool press_in_panel(Workspace& work, Chord chord) {
    if (chord == Chord{'F', true} || chord == Chord{'H', true}) {
      finder_.open_for_text(code_);
    } else if (chord == Chord{'G', true}) {
      finder_.open_for_line();
    } else if (chord.key == keys::f3) {
      finder_.find_again(code_, chord.shift);
    } else if (chord == Chord{keys::space, true}) {
      suggestions_.offer(code_, words_, true);
    } else if (chord == Chord{keys::enter, true}) {
      work.scripts.type(code_.text());
      work.scripts.apply();
    } else if (chord.key == keys::escape) {
      if (!finder_.is_open()) leave();
      finder_.close();
    } else {
      return false;
    }
    return true;
  }

  bool press(Workspace& work, Chord chord) {
    if (suggestions_.press(code_, chord) || press_in_panel(work, chord)) return true;
    if (finder_.has_keys() || !press_in_code(code_, chord, view_.lines_in_view())) return false;
    if (suggestions_.is_open() && chord.key == keys::backspace) {
      suggestions_.offer(code_, words_, false);
    } else {
      suggestions_.close();
    }
    return true;
  }

  void take_keys(Editor& editor, Workspace& work) {
    // The window never hands over a key in the same frame as letters that were typed before it.
    std::erase_if(editor.input.presses, [&](const Input::Press& one) { return press(work, one.chord); });
    const Names letters = finder_.has_keys() || !has_focus_ ? Names() : typed_letters();
    for (const std::string& letter : letters) code_.type(letter);
    if (!letters.empty()) suggestions_.offer(code_, words_, false);
  }

  /// The fault's message and calls, as far as they are in view.
  static float fault_height(const Fault& fault) {
    const std::string text = fault_text(fault);
    const float message =
        ImGui::CalcTextSize(text.c_str(), nullptr, false, ImGui::GetContentRegionAvail().x - px(12)).y;
    const auto calls = static_cast<float>(std::min(calls_of(fault).size(), most_calls_in_view));
    return std::min(message + calls * ImGui::GetTextLineHeightWithSpacing() + px(8),
                    ImGui::GetContentRegionAvail().y / 2);
  }

  static std::string fault_text(const Fault& fault) {
    return cat(icon::warning, " Tick ", fault.tick, fault.agent < 0 ? "" : cat(", ", fault.agent_name), ": ",
               fault.cause);
  }

  void draw_code(const Workspace& work) {
    const std::optional<Fault>& fault = work.frame->fault;
    // The line that is blamed may be anywhere in a text that has been typed in since.
    const bool is_faulty = fault && fault->script == work.scripts.name() && !work.scripts.has_draft();
    const Vec2 room = ui::vec(ImGui::GetContentRegionAvail());
    const double below = ImGui::GetTextLineHeightWithSpacing() + (fault ? fault_height(*fault) + px(5) : 0);
    const CodeView::Marks marks{has_focus_ && !finder_.has_keys(), is_faulty ? fault->line - 1 : -1,
                                finder_.sought()};
    // A click on the list must not reach the text under it.
    ImGui::BeginDisabled(suggestions_.contains(ui::mouse()) && ImGui::IsMouseClicked(ImGuiMouseButton_Left));
    if (view_.draw(code_, {std::max(room.x, 1.0), std::max<double>(room.y - below, px(40))}, marks))
      has_focus_ = true;
    ImGui::EndDisabled();
    const Vec2 name = view_.corner_of(code_, name_start(code_.text(), code_.cursor()));
    suggestions_.draw(code_, {name, name + Vec2{0, view_.line_height()}});
    if (suggestions_.is_open() || !view_.pointed()) return;
    if (const std::optional<Suggestion> help = help_on_name(code_.text(), *view_.pointed(), words_))
      ui::show_tooltip(help->help, help->usage);
  }

  void draw_footer() {
    const std::pair place{code_.revision(), code_.cursor()};
    if (place != helped_place_) call_help_ = help_on_call(code_.text(), code_.cursor(), words_);
    helped_place_ = place;
    const std::string where =
        cat("Line ", code_.line_of(code_.cursor()) + 1, ", column ", code_.column_of(code_.cursor()) + 1);
    probe::text("cursor", where);
    ui::text(where, theme().muted);
    if (!call_help_) return;
    ImGui::SameLine(0, px(16));
    ui::text(ui::shortened(call_help_->usage, ImGui::GetContentRegionAvail().x), theme().accent);
    ui::tooltip(call_help_->help, call_help_->usage);
  }

  void draw_fault(Workspace& work, const Fault& fault) {
    ImGui::BeginChild("fault");
    ui::wrapped(fault_text(fault), theme().error);
    probe::text("fault", fault.cause);
    const std::vector<Fault::Call> calls = calls_of(fault);
    for (std::size_t i = 0; i < calls.size(); ++i) {
      const Fault::Call& call = calls[i];
      ImGui::SetCursorPosX(px(20));
      const std::string text =
          cat(i == 0 ? "in " : "called from ", call.function.empty() ? "" : call.function + ", ", "line ",
              call.line, " of ", call.script);
      if (!ui::link(text, cat("call ", i), "Go to that line")) continue;
      go_to(work, call.script, call.line);
      has_focus_ = true;
    }
    ImGui::EndChild();
  }

  CodeText code_;
  int version_ = 0;         ///< Of the script that `code_` was taken from.
  int given_revision_ = 0;  ///< Of `code_`, when the scene was last told of it.
  std::string shown_name_;
  std::vector<sim::ScriptWord> words_;
  CodeView view_;
  FindBar finder_;
  SuggestionList suggestions_;
  bool has_focus_ = false;
  int drawn_frame_ = -1;
  std::optional<Fault> shown_fault_;
  std::pair<int, std::size_t> helped_place_;
  std::optional<Suggestion> call_help_;
};

}  // namespace

Panel script_panel() {
  return {
      .name = "script",
      .icon = "\uf121",
      .draw = with_state<ScriptPanel>(),
      .applies = [](const sim::SceneInfo& info) { return Perspectives::applies(Perspective::script, info); },
      .least = [](const Workspace& /*work*/) { return Vec2{px(240), px(140)}; }};
}

}  // namespace sandpit::app::editor
