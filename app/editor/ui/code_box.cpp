#include "app/editor/ui/code_box.hpp"

#include <utility>

#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor::ui {
namespace {

void draw_line_numbers(Vec2 corner, int lines, float gutter, int marked_line) {
  const double height = ImGui::GetTextLineHeight();
  const int first = std::max(static_cast<int>(ImGui::GetScrollY() / height) - 1, 1);
  const int last = std::min(first + static_cast<int>(ImGui::GetWindowHeight() / height) + 3, lines);
  for (int line = first; line <= last; ++line) {
    const double top = corner.y + ImGui::GetStyle().FramePadding.y + height * (line - 1);
    if (line == marked_line) {
      const Bounds row{{corner.x, top},
                       {corner.x + ImGui::GetScrollX() + ImGui::GetWindowWidth(), top + height}};
      fill(row, faded(theme().error, 0.25F));
      probe::place(cat("marked line ", line), row);
    }
    draw_text({corner.x + gutter - px(4), top}, cat(line),
              line == marked_line ? theme().error : faded(theme().muted, 0.7F), {1, 0});
  }
}

}  // namespace

int CodeBox::follow_typing(ImGuiInputTextCallbackData* data) {
  CodeBox& box = *static_cast<CodeBox*>(data->UserData);
  const std::string_view before(data->Buf, data->CursorPos);
  if (data->BufTextLen == box.length_ + 1 && before.ends_with('\n')) {
    const std::string_view last_line = split(before.substr(0, before.size() - 1), '\n').back();
    data->InsertChars(data->CursorPos,
                      std::string(last_line.substr(0, last_line.find_first_not_of(" \t"))).c_str());
  }
  box.cursor_ = data->CursorPos;
  return 0;
}

void CodeBox::keep_cursor_in_view(std::string_view text, float gutter) {
  if (std::exchange(shown_cursor_, cursor_) == cursor_) return;
  const std::vector<std::string_view> lines = split(text.substr(0, cursor_), '\n');
  const float height = ImGui::GetTextLineHeight();
  const float x = static_cast<float>(text_size(lines.back()).x);
  const float y = height * static_cast<float>(lines.size() - 1);
  const float margin = 3 * height;
  ImGui::SetScrollX(
      std::min(std::max(ImGui::GetScrollX(), x + gutter + margin - ImGui::GetWindowWidth()), x));
  ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), y + margin - ImGui::GetWindowHeight()), y));
}

std::optional<std::string> CodeBox::draw(const std::string& text, int version, Vec2 size, int marked_line) {
  constexpr std::size_t room_to_paste = std::size_t{1} << 20;
  ImGui::PushFont(theme().code);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, theme().ground);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0);
  ImGui::BeginChild("code", im(size), false, ImGuiWindowFlags_HorizontalScrollbar);
  probe::place("input:code", {vec(ImGui::GetWindowPos()), vec(ImGui::GetWindowPos()) + size});
  const int lines = static_cast<int>(std::ranges::count(text, '\n')) + 1;
  const float height = ImGui::GetTextLineHeight();
  const auto gutter = static_cast<float>(text_size(cat(std::max(lines, 100))).x) + px(10);
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  draw_line_numbers(corner, lines, gutter, marked_line);

  // The box is as large as its text, so that the numbers scroll with it.
  ImGui::SetCursorScreenPos(im(corner + Vec2{gutter, 0}));
  const Vec2 room = vec(ImGui::GetContentRegionAvail());
  const Vec2 whole{std::max(text_size(text).x + 4 * height, room.x),
                   std::max(height * (lines + 2.0), room.y)};
  std::string buffer = text;
  buffer.resize(text.size() + room_to_paste);
  length_ = static_cast<int>(text.size());
  ImGui::PushID(version);
  ImGui::InputTextMultiline("##code", buffer.data(), buffer.size(), im(whole),
                            ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_CallbackAlways,
                            follow_typing, this);
  ImGui::PopID();
  // Not once it has been left: Esc would have put the old text back.
  const std::optional<std::string> typed =
      ImGui::IsItemActive() ? std::optional(buffer.substr(0, buffer.find('\0'))) : std::nullopt;
  if (typed) keep_cursor_in_view(*typed, gutter);
  if (sought_line_ > 0)
    ImGui::SetScrollY(std::max(
        height * static_cast<float>(std::exchange(sought_line_, 0)) - ImGui::GetWindowHeight() / 2, 0.0F));
  ImGui::EndChild();
  ImGui::PopStyleColor(2);
  ImGui::PopFont();
  return typed;
}

}  // namespace sandpit::app::editor::ui
