#include "app/editor/shell/status_bar.hpp"

#include <span>
#include <utility>

#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

constexpr double message_seconds = 8;
constexpr double patience_seconds = 0.3;
/// ImGui alone would also break after a closing quote, and start the next line with its comma.
std::string broken_at_spaces(std::string text, float width) {
  std::size_t line = 0;
  std::size_t last_space = 0;
  for (std::size_t end = 0; end <= text.size(); ++end) {
    if (end < text.size() && text[end] != ' ' && text[end] != '\n') continue;
    if (last_space > line && ImGui::CalcTextSize(text.data() + line, text.data() + end).x >= width) {
      text[last_space] = '\n';
      line = last_space + 1;
    }
    last_space = end;
    if (end < text.size() && text[end] == '\n') line = end + 1;
  }
  return text;
}

}  // namespace

float StatusBar::height() { return ImGui::GetFrameHeight() + px(2); }

void StatusBar::follow_log(std::size_t first_message) {
  if (std::exchange(first_message_, first_message) != first_message) {
    message_ = {};
    seen_ = first_message;
  }
  const std::vector<log::Entry> entries = seen_ != log::count() ? log::recent() : std::vector<log::Entry>();
  const std::size_t fresh = std::min(log::count() - seen_, entries.size());
  seen_ += entries.empty() ? 0 : log::count() - seen_;
  for (const log::Entry& entry : std::span(entries).last(fresh)) {
    // What one action says comes together, and its warnings must not be swept away by the news that it is
    // done.
    const bool joins = message_.level != log::Level::info && message_age_.seconds() < 1;
    if (joins && entry.level != log::Level::info && message_.text.size() < 600)
      message_.text += "\n" + entry.text;
    if (joins) continue;
    message_ = entry;
    message_age_.restart();
  }
  if (message_age_.seconds() > message_seconds) message_ = {};
}

void StatusBar::draw_toast() {
  const Vec2 screen = ui::vec(ImGui::GetIO().DisplaySize);
  // Above where the timeline usually is.
  ImGui::SetNextWindowPos(ui::im({screen.x / 2, screen.y - height() - px(116)}), ImGuiCond_Always, {0.5F, 1});
  const ImU32 color = message_.level == log::Level::error ? theme().error : theme().warning;
  ImGui::PushStyleColor(ImGuiCol_Border, color);
  ImGui::Begin("##toast", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoMove);
  ui::text(icon::warning, color);
  ImGui::SameLine();
  const float width = px(530);
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
  ui::text(broken_at_spaces(message_.text, width));
  ImGui::PopTextWrapPos();
  if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(0)) message_ = {};
  ImGui::End();
  ImGui::PopStyleColor();
}

std::optional<double> StatusBar::draw(Editor& editor, double own_seconds) {
  follow_log(editor.documents.first_message());
  const Workspace& work = editor.documents.current();
  const bool waiting = !work.frame || !work.session.is_current(*work.frame) || work.frame->seek_target ||
                       !editor.mailbox.busy_label().empty();
  if (!waiting) since_current_.restart();

  const Vec2 screen = ui::vec(ImGui::GetIO().DisplaySize);
  ImGui::SetNextWindowPos(ui::im({0, screen.y - height()}));
  ImGui::SetNextWindowSize(ui::im({screen.x, height()}));
  ImGui::Begin("##status", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  std::string figures;
  if (work.frame) {
    const Frame& frame = *work.frame;
    if (frame.playing) figures += cat(fixed_text(frame.ticks_per_second, 0), " ticks/s   ·   ");
    figures += cat("scene ", fixed_text(frame.draw_seconds * 1e3, 1), " ms, window ",
                   fixed_text(own_seconds * 1e3, 1), " ms");
    if (!work.info.is_recording)
      figures +=
          cat("   ·   keyframes ", fixed_text(static_cast<double>(frame.keyframe_bytes) / (1 << 20), 1),
              " of ", editor.preferences().keyframe_budget, " MiB");
  }
  std::string left = work.title() + (work.is_unsaved() ? "  (unsaved)" : "");
  if (waiting && since_current_.seconds() > patience_seconds) {
    left += cat("    ", icon::busy, " ",
                editor.mailbox.busy_label().empty() ? "Working" : editor.mailbox.busy_label(), "…");
  }
  if (message_.level == log::Level::info) left += "    " + message_.text;
  const double middle = screen.y - height() / 2;
  ui::draw_text({screen.x - px(10), middle}, figures, theme().muted, {1, 0.5});
  ui::draw_text({px(10), middle}, ui::shortened(left, screen.x - ui::text_size(figures).x - px(40)),
                theme().muted, {0, 0.5});
  ImGui::End();
  if (message_.level != log::Level::info) draw_toast();

  if (waiting) return patience_seconds;
  return message_.text.empty() ? std::nullopt : std::optional(message_seconds - message_age_.seconds());
}

}  // namespace sandpit::app::editor
