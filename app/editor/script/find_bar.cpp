#include "app/editor/script/find_bar.hpp"

#include <algorithm>

#include "app/base/log.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

constexpr int frames_for_focus = 2;

std::string count_text(const CodeText& code, const std::string& sought) {
  if (sought.empty()) return "";
  const std::vector<std::size_t> places = code.places_of(sought);
  if (places.empty()) return "No match";
  const auto here = std::ranges::find(places, code.selection_start());
  return here == places.end() ? cat(places.size(), " in all")
                              : cat(here - places.begin() + 1, " of ", places.size());
}

}  // namespace

void FindBar::open_for_text(const CodeText& code) {
  const std::string_view selected = code.selected();
  if (!selected.empty() && selected.find('\n') == std::string_view::npos) sought_ = selected;
  mode_ = Mode::text;
  frames_to_focus_ = frames_for_focus;
}

void FindBar::open_for_line() {
  mode_ = Mode::line;
  line_.clear();
  frames_to_focus_ = frames_for_focus;
}

bool FindBar::draw_box(const char* id, std::string& text, const std::string& placeholder, bool is_first) {
  if (is_first && frames_to_focus_ == frames_for_focus) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(px(170));
  const std::string before = text;
  const bool is_entered =
      ui::text_input(id, text, placeholder.c_str(),
                     ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  has_keys_ = has_keys_ || ImGui::IsItemActive() || is_entered;
  if (ImGui::IsItemDeactivated() && !is_entered) text = before;  // Esc would put an older text back.
  if (is_entered) ImGui::SetKeyboardFocusHere(-1);
  if (is_entered) frames_to_focus_ = frames_for_focus;
  return is_entered;
}

void FindBar::draw_for_text(CodeText& code) {
  const std::string before = sought_;
  if (draw_box("##find in script", sought_, "Find", true)) code.find(sought_, ImGui::GetIO().KeyShift);
  if (sought_ != before) {
    code.move_to(code.selection_start());
    code.find(sought_);
  }
  ImGui::SameLine();
  if (ui::icon_button(icon::previous, "previous match", "The one before (Shift+Enter)"))
    code.find(sought_, true);
  ImGui::SameLine();
  if (ui::icon_button(icon::next, "next match",
                      "The next one (Enter). Case counts only if you type a capital."))
    code.find(sought_);
  ui::same_line_if_room(px(170));
  const bool is_entered = draw_box("##replacement", replacement_, "Replace with", false);
  ui::same_line_if_room(px(70));
  if (ui::button("Replace") || is_entered) code.replace_match(sought_, replacement_);
  ui::same_line_if_room(px(90));
  if (ui::button("Replace all")) log::info(cat("Replaced: ", code.replace_all(sought_, replacement_), "."));
  ui::same_line_if_room(px(70));
  ImGui::AlignTextToFramePadding();
  ui::text(count_text(code, sought_), theme().muted);
}

void FindBar::draw_for_line(CodeText& code) {
  if (!draw_box("##go to line", line_, cat("Line, from 1 to ", code.line_count()), true)) return;
  const std::optional<std::int64_t> line = parse_integer(trim(line_));
  if (!line) return;
  code.move_to(code.line_start(static_cast<int>(std::clamp<std::int64_t>(*line, 1, code.line_count())) - 1));
  close();
}

bool FindBar::draw(CodeText& code) {
  has_keys_ = false;
  if (!is_open()) return false;
  const std::size_t cursor = code.cursor();
  if (mode_ == Mode::text) {
    draw_for_text(code);
  } else {
    draw_for_line(code);
  }
  frames_to_focus_ = std::max(frames_to_focus_ - 1, 0);
  ui::same_line_if_room(ui::icon_button_width());
  if (ui::icon_button(icon::close, "close find", "Close (Esc)")) close();
  return code.cursor() != cursor;
}

}  // namespace sandpit::app::editor
