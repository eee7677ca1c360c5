#include "app/editor/ui/notice_bar.hpp"

#include <algorithm>

#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

constexpr double margin_points = 8;
constexpr double gap_points = 14;  ///< Between two notices or gauges.

ImU32 color_of(sim::Tone tone) {
  switch (tone) {
    case sim::Tone::good: return theme().good;
    case sim::Tone::warning: return theme().warning;
    case sim::Tone::hint: return theme().muted;
    case sim::Tone::plain: break;
  }
  return theme().text;
}

/// As wide as the widest value of so many letters, so that a figure that counts does not shake its
/// neighbours.
double steady_width(const std::string& value) {
  return std::max(ui::text_size(value).x, ui::text_size("0").x * static_cast<double>(value.size()));
}

}  // namespace

NoticeBar::NoticeBar(std::vector<sim::Picture::Notice> notices,
                     const std::vector<sim::Picture::Gauge>& gauges, double width, std::string_view caption,
                     ImU32 caption_color)
    : notices_(std::move(notices)), width_(width - 2 * px(margin_points)) {
  add_words(caption, caption_color, -1);
  for (int i = 0; i < std::ssize(notices_); ++i) add_words(notices_[i].text, color_of(notices_[i].tone), i);
  add_gauges(gauges);
}

void NoticeBar::add(Piece piece, double gap, double room) {
  if (used_ > 0 && used_ + gap + room > width_) {
    ++rows_;
    used_ = 0;
  }
  piece.row = rows_ - 1;
  piece.left = used_ > 0 ? used_ + gap : 0;
  used_ = piece.left + piece.width;
  pieces_.push_back(std::move(piece));
}

void NoticeBar::add_words(std::string_view text, ImU32 color, int notice) {
  double gap = px(gap_points);
  for (const std::string_view word : split_blanks(text)) {
    const double width = ui::text_size(word).x;
    add({.text = std::string(word), .color = color, .notice = notice, .width = width}, gap, width);
    gap = ui::text_size(" ").x;
  }
}

void NoticeBar::add_gauges(const std::vector<sim::Picture::Gauge>& gauges) {
  const std::size_t first = pieces_.size();
  const double space = px(5);
  for (const sim::Picture::Gauge& gauge : gauges) {
    const double name = ui::text_size(gauge.name).x;
    const double value = std::max<double>(steady_width(gauge.value), gauge.fill >= 0 ? px(36) : 0);
    add({.text = gauge.name, .color = theme().muted, .width = name}, px(gap_points), name + space + value);
    add({.text = gauge.value, .color = packed(gauge.color), .fill = gauge.fill, .width = value}, space, 0);
  }
  // They keep to the right, where a notice that comes and goes does not move them.
  double shift = 0;
  for (std::size_t i = pieces_.size(); i-- > first;) {
    const bool ends_row = i + 1 == pieces_.size() || pieces_[i + 1].row != pieces_[i].row;
    if (ends_row) shift = std::max(width_ - pieces_[i].left - pieces_[i].width, 0.0);
    pieces_[i].left += shift;
  }
}

Bounds NoticeBar::bounds_of(const Piece& piece, Bounds area) {
  const Vec2 corner = area.min + Vec2{px(margin_points) + piece.left, px(row_points * piece.row)};
  return {corner, corner + Vec2{piece.width, px(row_points)}};
}

const sim::Picture::Notice* NoticeBar::notice_at(Vec2 point, Bounds area) const {
  for (const Piece& piece : pieces_) {
    if (piece.notice >= 0 && bounds_of(piece, area).grown(px(3)).contains(point))
      return &notices_[piece.notice];
  }
  return nullptr;
}

void NoticeBar::draw(Bounds area, const sim::Picture::Notice* pointed) const {
  ImGui::GetWindowDrawList()->PushClipRect(ui::im(area.min), ui::im(area.max), true);
  ui::fill(area, theme().panel);
  for (const Piece& piece : pieces_) {
    const Bounds bounds = bounds_of(piece, area);
    const sim::Picture::Notice* notice = piece.notice >= 0 ? &notices_[piece.notice] : nullptr;
    const bool is_pointed = notice != nullptr && notice == pointed;
    ui::draw_text({bounds.min.x, bounds.centre().y}, piece.text, is_pointed ? theme().accent : piece.color,
                  {0, 0.5});
    if (notice != nullptr && notice->link) probe::place("notice:why", bounds);
    const Bounds line{{bounds.min.x, bounds.max.y - px(3)}, {bounds.max.x, bounds.max.y - px(1)}};
    if (is_pointed) ui::fill({line.min, line.max + Vec2{ui::text_size(" ").x, -px(1)}}, theme().accent);
    if (piece.fill >= 0) ui::fill(line, theme().line);
    if (piece.fill > 0)
      ui::fill({line.min, {line.min.x + line.size().x * piece.fill, line.max.y}}, piece.color);
  }
  const bool is_cut_off = !pieces_.empty() && bounds_of(pieces_.back(), area).centre().y > area.max.y;
  if (is_cut_off) {
    const Bounds end{area.max - Vec2{px(16), px(row_points)}, area.max};
    ui::fill(end, theme().panel);
    ui::draw_text(end.centre(), "…", theme().text, {0.5, 0.5});
  }
  ImGui::GetWindowDrawList()->PopClipRect();
}

std::string NoticeBar::whole_text() const {
  Names words;
  for (const Piece& piece : pieces_) words.push_back(piece.text);
  return join(words, " ");
}

}  // namespace sandpit::app::editor
