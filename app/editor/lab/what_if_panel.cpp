#include <algorithm>
#include <span>

#include "app/editor/lab/panels.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

void draw_difference(const lab::PlainDifference& one, bool is_recording) {
  constexpr std::size_t longest_change = 44;
  const std::string change = one.a.size() + one.b.size() < longest_change ? cat(one.a, " → ", one.b) : "";
  ImGui::BeginGroup();
  const bool is_cell = one.where.starts_with("cell");
  ui::wrapped(is_cell ? cat(one.subject, ", ", one.where) : one.subject,
              one.is_bookkeeping ? theme().muted : theme().text);
  if (!change.empty()) {
    // Apart from the rest, because ImGui would break a line at a decimal point.
    ui::same_line_if_room(static_cast<float>(ui::text_size(change).x));
    ui::wrapped(change, theme().muted);
  }
  ImGui::EndGroup();
  probe::text("difference:" + one.subject, change);
  ui::tooltip(cat(is_recording ? "The other: " : "Original: ", one.a,
                  is_recording ? "\nThis one: " : "\nFork: ", one.b,
                  one.field.empty() ? "" : cat("\n\nIn the state, it is ", one.field, " ", one.where)),
              one.subject);
}

void draw_differences(const OriginalFrame& original, bool is_recording) {
  if (!original.params.empty()) ui::heading(cat("Parameters (", original.params.size(), ")"));
  for (const lab::Difference& one : original.params)
    draw_difference({title_of(one.field), one.a, one.b}, is_recording);
  if (!original.fields.empty()) ui::heading(cat("Differences (", original.field_count, ")"));
  const auto bookkeeping = std::ranges::find_if(original.fields, &lab::PlainDifference::is_bookkeeping);
  for (const auto& one : std::span(original.fields.begin(), bookkeeping)) draw_difference(one, is_recording);
  if (bookkeeping == original.fields.end() || !ImGui::TreeNode("Timers and counters")) return;
  for (const auto& one : std::span(bookkeeping, original.fields.end())) draw_difference(one, is_recording);
  ImGui::TreePop();
}

void draw_what_if_panel(Editor& editor, Workspace& work) {
  const auto& original = work.frame->original;
  const bool is_recording = work.info.is_recording;
  if (!original && is_recording) {
    if (ui::button("Compare with…", true)) browse_and_compare(editor);
    return ui::hint("Plays another recording beside this one, and finds where the two first differ.");
  }
  if (!original) {
    if (ui::button("Fork here", true)) work.session.post(&Engine::fork);
    return ui::hint(
        "Keeps the run as it is. Then change a parameter, a wall or a tree, at this tick or any other, and "
        "watch both.");
  }
  if (ui::button("Side by side", !work.shows_ghost)) work.shows_ghost = false;
  ui::same_line_if_room(px(60));
  if (ui::button("Ghost", work.shows_ghost)) work.shows_ghost = true;
  ui::tooltip(is_recording ? "The other shows faintly over this one."
                           : "The original shows faintly over the fork.");
  if (ui::button("First difference")) work.session.post(&Engine::find_first_difference);
  ui::same_line_if_room(px(70));
  if (ui::button(is_recording ? "Close" : "End fork")) editor.saver.end_fork(work);
  if (!is_recording) ui::tooltip("Goes on with the fork alone. Undo takes its changes back.");
  if (original->fields.empty() && original->world->tick() == work.frame->world->tick())
    ui::hint(cat("The states are the same at tick ", original->world->tick(), "."));
  draw_differences(*original, is_recording);
}

}  // namespace

Panel what_if_panel() { return {"what-if", "\uf126", draw_what_if_panel}; }

}  // namespace sandpit::app::editor
