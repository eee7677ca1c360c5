#include "app/editor/script/suggestion_list.hpp"

#include <algorithm>

#include "app/editor/model/lua_syntax.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

std::string_view name_before_cursor(const CodeText& code) {
  const std::size_t start = name_start(code.text(), code.cursor());
  return std::string_view(code.text()).substr(start, code.cursor() - start);
}

}  // namespace

void SuggestionList::offer(const CodeText& code, std::span<const sim::ScriptWord> words, bool was_asked_for) {
  constexpr std::size_t fewest_letters = 2;
  const std::string_view typed = name_before_cursor(code);
  const std::string_view before = std::string_view(code.text()).substr(0, code.cursor() - typed.size());
  const bool is_member = (before.ends_with('.') && !before.ends_with("..")) || before.ends_with(':');
  close();
  if (!was_asked_for && !is_member && typed.size() < fewest_letters) return;
  suggestions_ = suggestions_at(code.text(), code.cursor(), words);
  marked_ = 0;
  is_meant_ = was_asked_for;
  const bool has_nothing_to_add = suggestions_.size() == 1 && suggestions_[0].name == typed;
  if (has_nothing_to_add && !was_asked_for) close();
}

void SuggestionList::take(CodeText& code) {
  code.select_word_at(code.cursor());
  code.insert(suggestions_[marked_].name);
  close();
}

bool SuggestionList::press(CodeText& code, Chord chord) {
  if (!is_open() || chord.control || chord.shift) return false;
  const auto count = static_cast<int>(suggestions_.size());
  const Suggestion& marked = suggestions_[marked_];
  const std::string_view typed = name_before_cursor(code);
  // Enter at the end of a line that happens to end in a name must still break the line.
  const bool is_wanted =
      is_meant_ || (!marked.usage.empty() && marked.name != typed && marked.name.starts_with(typed));
  if (chord.key == keys::up || chord.key == keys::down) {
    marked_ = (marked_ + (chord.key == keys::up ? count - 1 : 1)) % count;
    is_meant_ = true;
  } else if (chord.key == keys::tab || (chord.key == keys::enter && is_wanted)) {
    take(code);
  } else if (chord.key == keys::escape) {
    close();
  } else {
    return false;
  }
  return true;
}

void SuggestionList::draw(CodeText& code, Bounds line) {
  constexpr int most_rows = 8;
  if (!is_open()) return;
  const Vec2 screen = ui::vec(ImGui::GetIO().DisplaySize);
  const bool goes_above = line.min.y > screen.y - line.max.y;
  const float width = std::min(px(400), static_cast<float>(screen.x));
  ImGui::SetNextWindowPos(ui::im({std::clamp<double>(line.min.x - px(10), 0, screen.x - width),
                                  goes_above ? line.min.y : line.max.y}),
                          ImGuiCond_Always, {0, goes_above ? 1.0F : 0.0F});
  ImGui::SetNextWindowSize({width, 0});
  // As a tooltip it lies over the panels, and never takes the keyboard.
  ImGui::Begin("##suggestions", nullptr,
               ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  bounds_ = {ui::vec(ImGui::GetWindowPos()),
             ui::vec(ImGui::GetWindowPos()) + ui::vec(ImGui::GetWindowSize())};
  const auto count = static_cast<int>(suggestions_.size());
  const int first = std::clamp(marked_ - most_rows / 2, 0, std::max(count - most_rows, 0));
  std::optional<int> clicked;
  for (int i = first; i < std::min(first + most_rows, count); ++i) {
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, ImGui::GetTextLineHeight()});
    const Bounds row = ui::item_bounds().grown(px(2));
    probe::place("suggestion:" + suggestions_[i].name, row);
    if (i == marked_) ui::fill(row, faded(theme().accent, 0.3F), px(3));
    ImGui::PushFont(theme().code);
    ui::draw_text({row.min.x + px(2), row.centre().y}, suggestions_[i].name, theme().text, {0, 0.5});
    ImGui::PopFont();
    if (i == marked_ && count > most_rows)
      ui::draw_text({row.max.x - px(4), row.centre().y}, cat(i + 1, " of ", count), theme().muted, {1, 0.5},
                    0.875F);
    if (row.contains(ui::mouse()) && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) clicked = i;
  }
  if (const Suggestion& marked = suggestions_[marked_]; !marked.usage.empty()) {
    ImGui::Separator();
    ui::wrapped(marked.usage, theme().accent);
    ui::wrapped(marked.help);
    probe::text("suggestion", cat(marked.usage, "\n", marked.help));
  }
  ImGui::End();
  if (!clicked) return;
  marked_ = *clicked;
  take(code);
}

}  // namespace sandpit::app::editor
