#include "app/editor/script/code_view.hpp"

#include <algorithm>
#include <cmath>

#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

/// Each is dark enough on the light theme's white, and light enough on the dark theme's ground.
ImU32 color_of(Syntax syntax) {
  const auto pick = [](unsigned dark, unsigned light) {
    return packed(sim::rgb(theme().light ? light : dark));
  };
  switch (syntax) {
    case Syntax::keyword: return pick(0xD9A0E8, 0x8A2BA6);
    case Syntax::text: return theme().good;
    case Syntax::number: return theme().warning;
    case Syntax::comment: return theme().muted;
    case Syntax::call: return pick(0xE8DC9A, 0x6B5A00);
    case Syntax::api: return theme().accent;
    case Syntax::plain: break;
  }
  return theme().text;
}

ImU32 paper() { return packed(theme().light ? theme().palette().ground : theme().palette().backdrop); }

}  // namespace

int CodeView::lines_in_view() const {
  return std::max(static_cast<int>(bounds_.size().y / letter_.y) - 1, 1);
}

Vec2 CodeView::corner_of(const CodeText& code, std::size_t place) const {
  return origin_ + Vec2{letter_.x * code.column_of(place), letter_.y * code.line_of(place)};
}

void CodeView::follow_text(const CodeText& code, const std::string& sought) {
  if (code.revision() != revision_ || sought != sought_) matches_ = code.places_of(sought);
  sought_ = sought;
  if (code.revision() == revision_) return;
  revision_ = code.revision();
  syntax_ = syntax_of(code.text());
  widest_columns_ = 0;
  for (int line = 0; line < code.line_count(); ++line)
    widest_columns_ =
        std::max(widest_columns_, code.column_of(code.line_start(line) + code.line(line).size()));
}

void CodeView::keep_cursor_in_view(const CodeText& code, double gutter) {
  if (code.cursor() == shown_cursor_ && !wants_centre_) return;
  shown_cursor_ = code.cursor();
  const Vec2 at = corner_of(code, code.cursor()) - origin_;
  const Vec2 room = bounds_.size() - Vec2{gutter + 4 * letter_.x, 2 * letter_.y};
  const double left =
      at.x <= room.x ? 0 : std::min(std::max<double>(ImGui::GetScrollX(), at.x - room.x), at.x);
  const double nearest_top = std::min(std::max<double>(ImGui::GetScrollY(), at.y - room.y), at.y);
  const bool is_out_of_view = nearest_top != ImGui::GetScrollY();
  ImGui::SetScrollX(static_cast<float>(left));
  ImGui::SetScrollY(
      static_cast<float>(wants_centre_ && is_out_of_view ? std::max(at.y - room.y / 2, 0.0) : nearest_top));
  wants_centre_ = false;
}

std::size_t CodeView::place_under_mouse(const CodeText& code) const {
  const Vec2 offset = ui::mouse() - origin_;
  return code.place_at(static_cast<int>(std::floor(offset.y / letter_.y)),
                       static_cast<int>(std::lround(offset.x / letter_.x)));
}

void CodeView::handle_mouse(CodeText& code) {
  pointed_.reset();
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
  const std::size_t place = place_under_mouse(code);
  ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  const Vec2 from_letter = ui::mouse() - corner_of(code, place);
  if (std::abs(from_letter.x) <= letter_.x && from_letter.y <= letter_.y && !ImGui::IsItemActive())
    pointed_ = place;
  if (ImGui::IsItemActivated()) {
    is_selecting_ = !ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    code.move_to(place, ImGui::GetIO().KeyShift);
    if (!is_selecting_) code.select_word_at(place);
  } else if (ImGui::IsItemActive() && is_selecting_) {
    code.move_to(place, true);
  }
}

/// The part of that stretch that lies in the line.
void CodeView::fill_between(const CodeText& code, int line, std::size_t from, std::size_t to,
                            ImU32 color) const {
  const std::size_t start = code.line_start(line);
  const std::size_t end = start + code.line(line).size();
  if (from == to || to <= start || from > end) return;
  const double line_end = to > end ? letter_.x / 2 : 0;
  ui::fill({corner_of(code, std::max(from, start)),
            corner_of(code, std::min(to, end)) + Vec2{line_end, letter_.y}},
           color);
}

void CodeView::draw_letters(const CodeText& code, int line) const {
  const std::size_t start = code.line_start(line);
  const std::string_view text = code.line(line);
  const double middle = origin_.y + letter_.y * (line + 0.5);
  int column = 0;
  // Letter by letter, so that each stands in its column whatever the font makes of its width.
  for (std::size_t at = 0; at < text.size() && origin_.x + letter_.x * column < bounds_.max.x;) {
    const std::size_t length = std::max<std::size_t>(utf8_length(text.substr(at)), 1);
    const double x = origin_.x + letter_.x * column;
    if (text[at] != ' ' && text[at] != '\t' && x + letter_.x > bounds_.min.x)
      ui::draw_text({x, middle}, text.substr(at, length), color_of(syntax_[start + at]), {0, 0.5});
    column = CodeText::column_after(column, text[at]);
    at += length;
  }
}

void CodeView::draw_line(const CodeText& code, int line, const Marks& marks) const {
  const double top = origin_.y + letter_.y * line;
  const Bounds row{{bounds_.min.x, top}, {bounds_.max.x, top + letter_.y}};
  if (line == marks.faulty_line) {
    ui::fill(row, faded(theme().error, 0.22F));
    probe::place(cat("marked line ", line + 1), row);
  } else if (line == code.line_of(code.cursor())) {
    ui::fill(row, faded(theme().text, 0.05F));
  }
  const std::size_t end = code.line_start(line) + code.line(line).size();
  for (auto match = std::ranges::lower_bound(matches_, code.line_start(line));
       match != matches_.end() && *match < end; ++match)
    fill_between(code, line, *match, *match + sought_.size(), faded(theme().warning, 0.25F));
  fill_between(code, line, code.selection_start(), code.selection_end(), faded(theme().accent, 0.35F));
  draw_letters(code, line);
}

bool CodeView::draw(CodeText& code, Vec2 size, const Marks& marks) {
  constexpr int fewest_numbered = 100;
  ImGui::PushFont(theme().code);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, paper());
  ImGui::BeginChild("code", ui::im(size), false, ImGuiWindowFlags_HorizontalScrollbar);
  bounds_ = {ui::vec(ImGui::GetWindowPos()), ui::vec(ImGui::GetWindowPos()) + size};
  probe::place("input:code", bounds_);
  letter_ = {std::round(ui::text_size("0000000000").x / 10), std::round(ImGui::GetTextLineHeight() + px(3))};
  const double gutter = ui::text_size(cat(std::max(code.line_count(), fewest_numbered))).x + px(18);
  origin_ = ui::vec(ImGui::GetCursorScreenPos()) + Vec2{gutter, px(4)};
  follow_text(code, marks.sought);
  const Vec2 room = ui::vec(ImGui::GetContentRegionAvail());
  ImGui::InvisibleButton("text", ui::im({std::max(gutter + letter_.x * (widest_columns_ + 3), room.x),
                                         std::max(letter_.y * (code.line_count() + 2), room.y)}));
  const bool is_clicked = ImGui::IsItemActivated();
  handle_mouse(code);
  keep_cursor_in_view(code, gutter);

  const int first = std::max(static_cast<int>((bounds_.min.y - origin_.y) / letter_.y), 0);
  const int end = std::min(first + lines_in_view() + 3, code.line_count());
  for (int line = first; line < end; ++line) draw_line(code, line, marks);
  const Vec2 cursor = corner_of(code, code.cursor());
  if (marks.has_cursor) ui::fill({cursor, cursor + Vec2{px(1.5), letter_.y}}, theme().text);
  // The numbers stay where they are, over the text that scrolls under them.
  ui::fill({bounds_.min, {bounds_.min.x + gutter - px(6), bounds_.max.y}}, theme().panel);
  for (int line = first; line < end; ++line) {
    const ImU32 usual = line == code.line_of(code.cursor()) ? theme().text : faded(theme().muted, 0.8F);
    ui::draw_text({bounds_.min.x + gutter - px(12), origin_.y + letter_.y * (line + 0.5)}, cat(line + 1),
                  line == marks.faulty_line ? theme().error : usual, {1, 0.5});
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
  ImGui::PopFont();
  return is_clicked;
}

}  // namespace sandpit::app::editor
