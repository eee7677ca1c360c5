#include "app/editor/panels/references_dialog.hpp"

#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

std::string title_of_edit(const ThingEdit& edit) {
  if (edit.renames.size() == 1)
    return cat("Rename ", quote(edit.renames.front().from), " to ", quote(edit.renames.front().to), "?");
  if (!edit.renames.empty()) return cat("Rename ", edit.renames.size(), " things?");
  return cat("Delete ",
             edit.deleted.size() == 1 ? quote(edit.deleted.front()) : cat(edit.deleted.size(), " things"),
             "?");
}

class ReferencesDialog {
 public:
  ReferencesDialog(const Dialogs& dialogs, std::weak_ptr<Workspace> work, ReferenceQuestion question)
      : dialogs_(&dialogs), work_(std::move(work)), question_(std::move(question)) {
    for (const sim::Reference& reference : question_.references) {
      answer_.choices.emplace(reference.id, reference.is_changed_by_default());
      widest_place_ = std::max(widest_place_, ui::text_size(reference.place).x / theme().scale);
    }
  }

  bool operator()() {
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width());
    draw_explanation();
    if (!question_.references.empty()) draw_list();
    if (is_deletion() && has_changeable_references()) draw_replacement();
    ImGui::PopTextWrapPos();
    ImGui::Dummy({0, px(6)});
    return draw_buttons();
  }

 private:
  static constexpr const char* nothing = "(nothing)";

  static float width() { return std::min(px(760), ImGui::GetIO().DisplaySize.x - px(64)); }
  static bool is_fixed(const sim::Reference& reference) {
    return reference.certainty == sim::Reference::Certainty::fixed;
  }
  bool is_deletion() const { return question_.edit.renames.empty(); }
  bool has_changeable_references() const { return !std::ranges::all_of(question_.references, is_fixed); }

  void draw_explanation() const {
    constexpr std::size_t most_notes = 5;
    const Names& notes = question_.notes;
    for (const std::string& note : std::span(notes).first(std::min(notes.size(), most_notes))) ui::text(note);
    if (notes.size() > most_notes) ui::text(cat("So it is with ", notes.size() - most_notes, " more."));
    if (question_.references.empty()) return;
    if (is_deletion()) {
      ui::text("These still use the name.");
    } else {
      ui::text(cat("These may use the name too.", has_changeable_references()
                                                      ? " The ticked ones are changed with it, at every tick."
                                                      : ""));
    }
    if (std::ranges::any_of(question_.references, is_fixed)) {
      ui::text(cat(icon::warning,
                   "  marks what you have to change yourself, such as a name that a script puts together."),
               theme().warning);
    }
    ImGui::Spacing();
  }

  void draw_list() {
    constexpr std::size_t most_rows_shown = 10;
    constexpr float most_share_of_place = 0.45F;
    const std::vector<sim::Reference>& references = question_.references;
    const auto rows_shown = static_cast<float>(std::min(references.size(), most_rows_shown));
    const ImGuiStyle& style = ImGui::GetStyle();
    const float height =
        rows_shown * ImGui::GetFrameHeightWithSpacing() - style.ItemSpacing.y + 2 * style.WindowPadding.y;
    ImGui::BeginChild("references", {width(), height}, true);
    const float place_width = std::min(px(widest_place_), most_share_of_place * width());
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(references.size()), ImGui::GetFrameHeightWithSpacing());
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        ImGui::PushID(i);
        draw_row(references[i], place_width);
        ImGui::PopID();
      }
    }
    ImGui::EndChild();
  }

  void draw_row(const sim::Reference& reference, float place_width) {
    const float place_start = ImGui::GetCursorPosX() + ImGui::GetFrameHeight() + px(8);
    if (is_fixed(reference)) {
      ImGui::Dummy({ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
      ui::draw_text(ui::item_bounds().centre(), icon::warning, theme().warning, {0.5, 0.5});
    } else {
      ImGui::Checkbox("##changed", &answer_.choices.at(reference.id));
    }
    probe::item("reference", reference.place);
    ImGui::SameLine(place_start);
    ImGui::AlignTextToFramePadding();
    draw_within(reference.place, place_width, theme().muted);
    ImGui::SameLine(place_start + place_width + px(14));
    ImGui::PushFont(theme().code);
    draw_within(reference.text, ImGui::GetContentRegionAvail().x, theme().text);
    ImGui::PopFont();
  }

  static void draw_within(const std::string& words, float room, ImU32 color) {
    const std::string shown = ui::shortened(words, room + 1);
    ui::text(shown, color);
    if (shown != words) ui::tooltip(words);
  }

  void draw_replacement() {
    ImGui::Spacing();
    ImGui::AlignTextToFramePadding();
    ui::text("Change the ticked ones to");
    ImGui::SameLine();
    Names choices = question_.replacements;
    choices.insert(choices.begin(), nothing);
    std::string chosen = answer_.replacement.is_null() ? nothing : answer_.replacement.as_text();
    ImGui::SetNextItemWidth(px(200));
    if (ui::combo("replacement", chosen, choices))
      answer_.replacement = chosen == nothing ? Value() : Value(chosen);
    ui::text(answer_.replacement.is_null()
                 ? "Nodes are disabled, and keys and locks are emptied. Scripts stay as they are."
                 : "The change holds from this tick on.",
             theme().muted);
  }

  /// Enter takes the highlighted button. For a deletion, that leaves the references, which a new thing of
  /// that name would mend, until the user has chosen a replacement.
  bool draw_buttons() {
    const char* const plain = is_deletion() ? "Delete" : "Rename";
    const bool can_change = has_changeable_references();
    const bool prefers_change = can_change && (!is_deletion() || !answer_.replacement.is_null());
    bool changes = prefers_change && dialogs_->enter_pressed();
    if (can_change) {
      changes =
          ui::button(is_deletion() ? "Delete and change" : "Rename and change", prefers_change) || changes;
      ImGui::SameLine();
    }
    const bool leaves = ui::button(can_change ? cat(plain, " only").c_str() : plain, !prefers_change) ||
                        (!prefers_change && dialogs_->enter_pressed());
    ImGui::SameLine();
    const bool cancels = ui::button("Cancel") || dialogs_->escape_pressed();
    if (leaves) {
      for (auto& choice : answer_.choices) choice.second = false;
    }
    const std::shared_ptr<Workspace> work = work_.lock();
    if (work && (changes || leaves)) work->stage.answer(question_, answer_);
    return changes || leaves || cancels || !work;
  }

  const Dialogs* dialogs_;
  std::weak_ptr<Workspace> work_;
  ReferenceQuestion question_;
  ReferenceAnswer answer_;
  double widest_place_ = 0;  ///< In points.
};

}  // namespace

void ask_about_references(Editor& editor, Workspace& work) {
  std::optional<ReferenceQuestion> question = std::exchange(work.stage.question, {});
  if (!question) return;
  std::string title = title_of_edit(question->edit);
  editor.dialogs.show(std::move(title), ReferencesDialog(editor.dialogs, editor.documents.find(work.scene),
                                                         std::move(*question)));
}

}  // namespace sandpit::app::editor
