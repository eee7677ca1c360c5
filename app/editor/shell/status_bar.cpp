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

float StatusBar::warning_width() { return ImGui::GetIO().DisplaySize.x - px(44); }

float StatusBar::height() const {
  constexpr float most_of_the_window = 0.25F;
  if (message_.level == log::Level::info) return ImGui::GetFrameHeight();
  const auto lines = std::ranges::count(broken_at_spaces(message_.text, warning_width()), '\n');
  return std::min(ImGui::GetFrameHeight() + ImGui::GetTextLineHeight() * static_cast<float>(lines),
                  ImGui::GetIO().DisplaySize.y * most_of_the_window);
}

void StatusBar::dismiss_error() {
  if (message_.level == log::Level::error) message_ = {};
}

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

void StatusBar::draw_warning(Bounds area) {
  const ImU32 color = message_.level == log::Level::error ? theme().error : theme().warning;
  ui::fill(area, faded(color, 0.2F));
  const Vec2 corner = area.min + Vec2{px(10), ImGui::GetStyle().FramePadding.y};
  ui::draw_text(corner, icon::warning, color);
  ui::draw_text(corner + Vec2{px(22), 0}, broken_at_spaces(message_.text, warning_width()), theme().text);
  if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(0)) message_ = {};
}

std::optional<double> StatusBar::draw(Editor& editor, double own_seconds) {
  Workspace& work = editor.documents.current();
  const bool waiting = !work.frame || !work.session.is_current(*work.frame) || work.frame->seek_target ||
                       !editor.mailbox.busy_label().empty();
  if (!waiting) since_current_.restart();

  const Vec2 screen = ui::vec(ImGui::GetIO().DisplaySize);
  const Bounds area{{0, screen.y - height()}, screen};
  ui::begin_bare_window("##status", area);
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
  if (!work.readout.empty()) left += "    " + work.readout;
  work.readout.clear();
  if (message_.level == log::Level::info) {
    left += "    " + message_.text;
    const bool has_room_for_both = ui::text_size(left + figures).x + px(40) < screen.x;
    if (has_room_for_both)
      ui::draw_text({screen.x - px(10), area.centre().y}, figures, theme().muted, {1, 0.5});
    ui::draw_text({px(10), area.centre().y}, ui::shortened(left, screen.x - px(20)), theme().muted, {0, 0.5});
  } else {
    draw_warning(area);
  }
  ImGui::End();
  if (waiting) return patience_seconds;
  return message_.text.empty() ? std::nullopt : std::optional(message_seconds - message_age_.seconds());
}

}  // namespace sandpit::app::editor
