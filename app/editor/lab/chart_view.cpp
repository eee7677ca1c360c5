#include "app/editor/lab/chart_view.hpp"

#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

using lab::Chart;

constexpr float small = 0.875F;
const sim::FieldStyle heat_style{.color = {sim::Hue::ink, 1}};

std::string mean_text(const lab::Statistic& statistic) {
  return cat(brief_text(statistic.mean()), statistic.margin() ? " ± " + brief_text(*statistic.margin()) : "",
             ", n = ", statistic.count());
}

class Painter {
 public:
  Painter(const Chart& chart, Bounds area, bool hovered)
      : chart_(chart),
        area_(area),
        plot_{area.min + Vec2{px(62), px(30)}, area.max - Vec2{px(24), px(42)}},
        mouse_(hovered ? ui::mouse() : Vec2{-1e6, -1e6}) {}

  std::optional<std::size_t> paint() {
    if (chart_.groups.empty() || plot_.size().x < px(60) || plot_.size().y < px(20)) return std::nullopt;
    if (chart_.options.histogram) {
      bars();
    } else {
      chart_.down.labels.empty() ? line() : heat_map();
    }
    return row_;
  }

 private:
  double x_at(double share) const { return std::lerp(plot_.min.x, plot_.max.x, share); }
  double y_at(double value) const {
    return std::lerp(plot_.max.y, plot_.min.y, (value - low_) / (high_ - low_));
  }

  void titles(std::string_view top, std::string_view bottom, std::string_view legend) const {
    ui::draw_text(area_.min, top, theme().text);
    ui::draw_text({plot_.centre().x, area_.max.y}, bottom, theme().text, {0.5, 1});
    if (ui::text_size(top).x + ui::text_size(legend).x * small + px(20) < area_.size().x)
      ui::draw_text({area_.max.x, area_.min.y + px(2)}, legend, theme().muted, {1, 0}, small);
  }

  void value_axis(double low, double high, bool whole_numbers) {
    const double room = high > low ? (high - low) * 0.05 : std::max(std::abs(high) * 0.1, 1.0);
    low_ = whole_numbers ? low : low - room;
    high_ = high + room;
    for (const double tick : lab::round_ticks(low_, high_, static_cast<int>(plot_.size().y / px(44)) + 1)) {
      if (whole_numbers && tick != std::floor(tick)) continue;
      const double y = std::round(y_at(tick));
      ui::fill({{plot_.min.x, y}, {plot_.max.x, y + 1}}, faded(theme().line, 0.7F));
      ui::draw_text({plot_.min.x - px(6), y}, brief_text(tick), theme().muted, {1, 0.5}, small);
    }
  }

  /// Left to right; one that would touch the last is left out.
  void label_below(double x, const std::string& text) {
    const double half = ui::text_size(text).x * small / 2;
    if (x - half < labelled_to_ + px(8)) return;
    labelled_to_ = x + half;
    ui::draw_text({x, plot_.max.y + px(4)}, text, theme().muted, {0.5, 0}, small);
  }

  void offer(const Chart::Point& point, const std::string& title, const std::string& about) {
    row_ = point.row;
    ui::show_tooltip(
        cat(about, about.empty() ? "" : "\n", "Click to open the run with ", brief_text(point.value), "."),
        title);
  }

  void line() {
    const auto x_of = [this](std::size_t i) { return x_at(0.04 + 0.92 * chart_.across.places[i]); };
    double low = chart_.low;
    double high = chart_.high;
    for (const Chart::Group& group : chart_.groups) {
      if (!group.statistic.margin()) continue;
      low = std::min(low, std::max(group.statistic.mean() - *group.statistic.margin(),
                                   chart_.low - (chart_.high - chart_.low) / 2));
      high = std::max(high, std::min(group.statistic.mean() + *group.statistic.margin(),
                                     chart_.high + (chart_.high - chart_.low) / 2));
    }
    value_axis(low, high, false);
    titles(chart_.title, chart_.across.title, "Line: mean    Band: 95% interval    Dots: runs");
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::optional<std::array<ImVec2, 3>> last;  // Low, mean and high.
    const std::size_t stride = chart_.groups.size() / 400 + 1;
    for (std::size_t i = 0; i < chart_.groups.size(); i += stride) {
      label_below(x_of(i), chart_.across.labels[i]);
      const lab::Statistic& statistic = chart_.groups[i].statistic;
      if (statistic.count() == 0) continue;
      const auto at = [&](double side) {
        return ui::im(plot_.clamp({x_of(i), y_at(statistic.mean() + side * statistic.margin().value_or(0))}));
      };
      if (last) list.AddQuadFilled((*last)[2], at(1), at(-1), (*last)[0], faded(theme().accent, 0.2F));
      if (last) list.AddLine((*last)[1], at(0), theme().accent, px(2));
      list.AddLine(at(-1), at(1), theme().accent, px(1.5));
      last = {at(-1), at(0), at(1)};
      dots(i, x_of(i), stride);
      list.AddCircleFilled(at(0), px(4), theme().accent, 12);
    }
    if (nearest_ == nullptr) return;
    list.AddCircle(ui::im(nearest_at_), px(6), theme().warning, 16, px(2));
    offer(*nearest_, cat(chart_.across.title, " ", chart_.across.labels[nearest_group_]),
          "Mean " + mean_text(chart_.groups[nearest_group_].statistic));
  }

  /// Of many, an even sample that keeps both extremes.
  void dots(std::size_t group, double x, std::size_t group_stride) {
    const std::vector<Chart::Point>& points = chart_.groups[group].points;
    const std::size_t shown =
        std::min(points.size(), std::max<std::size_t>(3000 * group_stride / chart_.groups.size(), 2));
    const double scatter =
        std::min<double>(px(9), plot_.size().x / static_cast<double>(chart_.groups.size()) / 4);
    for (std::size_t k = 0; k < shown; ++k) {
      const Chart::Point& point = points[k * (points.size() - 1) / std::max<std::size_t>(shown - 1, 1)];
      const Vec2 at{x + (points.size() > 1 ? Random(point.row).uniform(-scatter, scatter) : 0),
                    y_at(point.value)};
      ui::fill(Bounds{at, at}.grown(px(2)), faded(theme().text, 0.45F), px(1));
      if (point.value == chart_.high) probe::place("dot:highest", Bounds{at, at});
      if (!plot_.grown(px(8)).contains(mouse_) ||
          (nearest_ != nullptr && distance(at, mouse_) >= distance(nearest_at_, mouse_)))
        continue;
      nearest_ = &point;
      nearest_at_ = at;
      nearest_group_ = group;
    }
  }

  void color_key(double low, double high) const {
    constexpr int steps = 48;
    const double left = plot_.max.x + px(10);
    for (int i = 0; i < steps; ++i) {
      const auto edge = [this](int step) { return std::round(plot_.max.y - plot_.size().y * step / steps); };
      ui::fill({{left, edge(i + 1)}, {left + px(12), edge(i)}},
               packed(theme().palette().ramp(heat_style, static_cast<float>(i) / (steps - 1))));
    }
    ui::draw_text({left + px(16), plot_.min.y}, brief_text(high), theme().muted, {0, 0}, small);
    ui::draw_text({left + px(16), plot_.max.y}, brief_text(low), theme().muted, {0, 1}, small);
  }

  void heat_map() {
    plot_.max.x -= px(64);
    plot_.min.x += px(16);
    double low = chart_.high;
    double high = chart_.low;
    for (const Chart::Group& group : chart_.groups) {
      if (group.points.empty()) continue;
      low = std::min(low, group.statistic.mean());
      high = std::max(high, group.statistic.mean());
    }
    titles(chart_.down.title, chart_.across.title, "Colour: mean of " + chart_.title);
    color_key(low, high);
    const std::size_t columns = chart_.across.labels.size();
    const std::size_t lines = chart_.down.labels.size();
    const Vec2 size{plot_.size().x / static_cast<double>(columns),
                    plot_.size().y / static_cast<double>(lines)};
    const auto label_every = static_cast<std::size_t>(px(16) / size.y) + 1;
    for (std::size_t i = 0; i < chart_.groups.size(); ++i) {
      const std::size_t column = i % columns;
      const std::size_t line = i / columns;
      const Vec2 corner{plot_.min.x + size.x * static_cast<double>(column),
                        plot_.max.y - size.y * static_cast<double>(line + 1)};
      const Bounds cell{corner, corner + size};
      if (line == 0) label_below(cell.centre().x, chart_.across.labels[column]);
      if (column == 0 && line % label_every == 0)
        ui::draw_text({corner.x - px(6), cell.centre().y}, ui::shortened(chart_.down.labels[line], px(80)),
                      theme().muted, {1, 0.5}, small);
      const Chart::Group& group = chart_.groups[i];
      if (group.points.empty()) continue;
      const auto share = static_cast<float>(high > low ? (group.statistic.mean() - low) / (high - low) : 0.5);
      ui::fill(cell, packed(theme().palette().ramp(heat_style, share)));
      const std::string value = brief_text(group.statistic.mean());
      if (size.y > px(16) && ui::text_size(value).x < size.x)
        ui::draw_text(cell.centre(), value, share > 0.55F ? IM_COL32_BLACK : IM_COL32_WHITE, {0.5, 0.5},
                      small);
      if (row_ || !cell.contains(mouse_)) continue;
      ui::outline(cell.grown(-px(1)), theme().warning, 0, 2);
      offer(group.outlier(group.statistic.mean()),
            cat(chart_.across.title, " ", chart_.across.labels[column], ", ", chart_.down.title, " ",
                chart_.down.labels[line]),
            "Mean " + mean_text(group.statistic));
    }
  }

  void bars() {
    const auto count_of = [](const Chart::Group& group) { return static_cast<double>(group.points.size()); };
    value_axis(0, count_of(std::ranges::max(chart_.groups, {}, count_of)), true);
    titles("Runs", chart_.title, "Mean " + mean_text(chart_.all));
    for (const double tick :
         lab::round_ticks(chart_.low, chart_.high, static_cast<int>(plot_.size().x / px(70))))
      label_below(x_at((tick - chart_.low) / (chart_.high - chart_.low)), brief_text(tick));
    const double width = 1 / static_cast<double>(chart_.groups.size());
    for (std::size_t i = 0; i < chart_.groups.size(); ++i) {
      const Chart::Group& group = chart_.groups[i];
      const double from = static_cast<double>(i) * width;
      if (group.points.empty()) continue;
      const bool is_under_mouse =
          !row_ && Bounds{{x_at(from), plot_.min.y}, {x_at(from + width), plot_.max.y}}.contains(mouse_);
      ui::fill({{x_at(from) + 1, std::min(y_at(count_of(group)), plot_.max.y - px(2))},
                {x_at(from + width) - 1, plot_.max.y}},
               is_under_mouse ? theme().warning : theme().accent);
      if (is_under_mouse)
        offer(group.outlier(chart_.all.mean()),
              cat(group.points.size(), " runs, from ", brief_text(group.points.front().value), " to ",
                  brief_text(group.points.back().value)),
              "");
    }
  }

  const Chart& chart_;
  Bounds area_;
  Bounds plot_;
  Vec2 mouse_;
  double low_ = 0, high_ = 1;
  double labelled_to_ = -1e6;
  const Chart::Point* nearest_ = nullptr;
  Vec2 nearest_at_;
  std::size_t nearest_group_ = 0;
  std::optional<std::size_t> row_;
};

}  // namespace

std::optional<std::size_t> draw_chart(const lab::Chart& chart, Bounds area, bool hovered) {
  return Painter(chart, area, hovered).paint();
}

}  // namespace sandpit::app::editor
