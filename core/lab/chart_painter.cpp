#include "sandpit/core/lab/surface.hpp"

namespace sandpit::lab {
namespace {

using sim::Hue;

constexpr double small_text = 0.875;
constexpr double line_points = 17;
const sim::FieldStyle heat_style{.color = {Hue::ink, 1}};
constexpr std::array series_hues{Hue::sky,    Hue::orange, Hue::green, Hue::purple,
                                 Hue::yellow, Hue::red,    Hue::blue,  Hue::grey};
static_assert(series_hues.size() == Chart::most_lines);

std::string interval_text(Interval interval) {
  return cat(brief_text(interval.low), " to ", brief_text(interval.high));
}

/// The axes and the words round a chart.
class Frame {
 public:
  Frame(Surface& target, const sim::Palette& colors, Bounds whole, const std::string& note)
      : surface(target), palette(colors), area(whole) {
    // The note goes under all else, broken between its sentences where it has to be.
    Names lines;
    for (const std::string_view sentence : split(note, '\n')) {
      if (sentence.empty()) continue;
      const bool fits =
          !lines.empty() && surface.width_of(cat(lines.back(), " ", sentence), small_text) < area.size().x;
      fits ? static_cast<void>(lines.back() += cat(" ", sentence)) : lines.push_back(std::string(sentence));
    }
    area.max.y -= line_points * static_cast<double>(lines.size());
    for (std::size_t i = 0; i < lines.size(); ++i)
      aside({area.min.x, area.max.y + 3 + line_points * static_cast<double>(i)}, lines[i], {});
    plot = {area.min + Vec2{62, 30}, area.max - Vec2{24, 42}};
  }

  sim::Rgba color(Hue hue, double opacity = 1) const { return palette.color({hue, opacity}); }
  double x_at(double share) const { return std::lerp(plot.min.x, plot.max.x, share); }
  double y_at(double value) const {
    return std::lerp(plot.max.y, plot.min.y, (value - low_) / (high_ - low_));
  }
  void aside(Vec2 at, std::string_view words, Vec2 anchor) {
    surface.text(at, words, color(Hue::grey), anchor, small_text);
  }

  void titles(std::string_view top, std::string_view bottom, std::string_view legend) {
    surface.text(area.min, top, color(Hue::ink), {}, 1);
    surface.text({plot.centre().x, area.max.y}, bottom, color(Hue::ink), {0.5, 1}, 1);
    if (surface.width_of(top, 1) + surface.width_of(legend, small_text) + 20 < area.size().x)
      aside({area.max.x, area.min.y + 2}, legend, {1, 0});
  }

  void value_axis(double low, double high, bool whole_numbers) {
    constexpr double points_a_tick = 44;
    const double room = high > low ? (high - low) * 0.05 : std::max(std::abs(high) * 0.1, 1.0);
    low_ = whole_numbers ? low : low - room;
    high_ = high + room;
    for (const double tick : round_ticks(low_, high_, static_cast<int>(plot.size().y / points_a_tick) + 1)) {
      if (whole_numbers && tick != std::floor(tick)) continue;
      const double y = std::round(y_at(tick));
      surface.box({{plot.min.x, y}, {plot.max.x, y + 1}}, color(Hue::grey, tick == 0 ? 0.6 : 0.22));
      aside({plot.min.x - 6, y}, brief_text(tick), {1, 0.5});
    }
  }

  /// Left to right; one that would touch the last is left out.
  void label_below(double x, const std::string& text) {
    const double half = surface.width_of(text, small_text) / 2;
    const double centre = std::max(std::min(x, area.max.x - half), area.min.x + half);
    if (centre - half < labelled_to_ + 8) return;
    labelled_to_ = centre + half;
    aside({centre, plot.max.y + 4}, text, {0.5, 0});
  }

  /// Its end is kept, since that is where two paths differ.
  std::string shortened(std::string_view words, double width) const {
    if (surface.width_of(words, small_text) <= width) return std::string(words);
    while (!words.empty() && surface.width_of(cat("…", words), small_text) > width)
      words.remove_prefix(std::max<std::size_t>(utf8_length(words), 1));
    return cat("…", words);
  }

  Surface& surface;
  const sim::Palette& palette;
  Bounds area;
  Bounds plot;

 private:
  double low_ = 0;
  double high_ = 1;
  double labelled_to_ = -1e6;
};

class ChartPainter {
 public:
  ChartPainter(const Chart& chart, Frame& frame, Vec2 mouse)
      : chart_(chart), frame_(frame), surface_(frame.surface), mouse_(mouse) {}

  ChartSpots paint() {
    if (chart_.groups.empty() || frame_.plot.size().x < 60 || frame_.plot.size().y < 20) return {};
    if (chart_.options.histogram) {
      bars();
    } else {
      chart_.is_heat_map() ? heat_map() : lines();
    }
    return spots_;
  }

 private:
  struct Dot {
    const Chart::Point* point;
    Vec2 at;
    std::size_t group;
  };

  std::size_t columns() const { return chart_.across.labels.size(); }
  std::size_t series_count() const { return chart_.groups.size() / columns(); }

  std::string mean_text(const Statistic& statistic) const {
    const std::optional<Interval> interval = statistic.interval(chart_.quantity);
    return cat("Mean ", brief_text(statistic.mean()),
               interval ? cat(" (", interval_text(*interval), ")") : "", ", n = ", statistic.count());
  }

  std::string setting_text(std::size_t group) const {
    std::string across = cat(chart_.across.title, " ", chart_.across.labels[group % columns()]);
    if (chart_.down.labels.empty()) return across;
    return cat(across, ", ", chart_.down.title, " ", chart_.down.labels[group / columns()]);
  }

  void offer(const Chart::Point& point, std::string title, const std::string& about) {
    spots_.hover = {
        point.row, std::move(title),
        cat(about, about.empty() ? "" : "\n", "Click to open the run with ", brief_text(point.value), ".")};
  }

  /// An interval of very few runs is cut short, or it would flatten all else.
  Interval extent() const {
    const double slack = chart_.quantity == Quantity::amount ? (chart_.high - chart_.low) / 2 : 1;
    // Several lines have no dots, so their means get the room.
    Interval all = series_count() > 1 ? Interval{chart_.high, chart_.low} : Interval{chart_.low, chart_.high};
    for (const Chart::Group& group : chart_.groups) {
      if (group.points.empty()) continue;
      const double mean = group.statistic.mean();
      const Interval own = group.statistic.interval(chart_.quantity).value_or(Interval{mean, mean});
      all.low = std::min(all.low, std::max(own.low, chart_.low - slack));
      all.high = std::max(all.high, std::min(own.high, chart_.high + slack));
    }
    return all;
  }

  void series_key() {
    constexpr double key_width = 110;
    frame_.plot.max.x -= key_width;
    const double left = frame_.plot.max.x + 12;
    frame_.aside({left, frame_.plot.min.y}, frame_.shortened(chart_.down.title, key_width + 12), {});
    for (std::size_t i = 0; i < series_count(); ++i) {
      const double y = frame_.plot.min.y + line_points * (static_cast<double>(i) + 1.6);
      surface_.line({left, y}, {left + 16, y}, frame_.color(series_hues[i]), 3);
      surface_.text({left + 22, y}, frame_.shortened(chart_.down.labels[i], key_width - 12),
                    frame_.color(Hue::ink), {0, 0.5}, small_text);
    }
  }

  void lines() {
    if (series_count() > 1) series_key();
    const Interval range = extent();
    frame_.value_axis(range.low, range.high, false);
    frame_.titles(chart_.title, chart_.across.title,
                  series_count() > 1 ? "Lines: means    Bars: 95% intervals"
                                     : "Mean    Bar: 95% interval    Dots: runs");
    for (std::size_t series = 0; series < series_count(); ++series) line(series);
    if (!nearest_) return;
    surface_.disc(nearest_->at, 5, frame_.color(Hue::orange));
    offer(*nearest_->point, setting_text(nearest_->group),
          mean_text(chart_.groups[nearest_->group].statistic));
  }

  /// An arrowhead on the end of an interval that goes on past the plot, to `true_y`.
  void mark_if_cut(Vec2 end, double true_y, Hue hue) {
    constexpr double barb = 5;  // Points.
    if (std::abs(true_y - end.y) < 1) return;
    const double back = true_y < end.y ? barb : -barb;
    for (const double side : {-barb, barb}) surface_.line(end, end + Vec2{side, back}, frame_.color(hue), 2);
  }

  void line(std::size_t series) {
    constexpr double points_apart = 5;  // So that the series' bars do not hide each other.
    const Hue hue = series_hues[series];
    const double shift =
        points_apart * (static_cast<double>(series) - static_cast<double>(series_count() - 1) / 2);
    const double inset = chart_.across.is_by_name ? 0.5 / static_cast<double>(columns()) : 0.04;
    const std::size_t stride = columns() / 400 + 1;
    std::optional<std::array<Vec2, 3>> last;  // Low, mean and high.
    for (std::size_t column = 0; column < columns(); column += stride) {
      const double x = frame_.x_at(std::lerp(inset, 1 - inset, chart_.across.places[column]));
      const std::string& label = chart_.across.labels[column];
      const double room = frame_.plot.size().x / static_cast<double>(columns()) - 8;
      if (series == 0)
        frame_.label_below(x,
                           chart_.across.is_by_name ? frame_.shortened(label, std::max(room, 60.0)) : label);
      const std::size_t index = series * columns() + column;
      const Chart::Group& group = chart_.groups[index];
      if (group.points.empty()) {
        last.reset();  // A line across it would give it a value.
        continue;
      }
      const double mean = group.statistic.mean();
      const Interval interval = group.statistic.interval(chart_.quantity).value_or(Interval{mean, mean});
      const auto at = [&](double value) { return frame_.plot.clamp({x + shift, frame_.y_at(value)}); };
      const std::array here{at(interval.low), at(mean), at(interval.high)};
      // Nothing lies between two names, so one series of them is not joined.
      if (last && (!chart_.across.is_by_name || series_count() > 1)) {
        surface_.quad({(*last)[2], here[2], here[0], (*last)[0]}, frame_.color(hue, 0.16));
        surface_.line((*last)[1], here[1], frame_.color(hue), 2);
      }
      last = here;
      series_count() > 1 ? consider({&group.outlier(mean), here[1], index}) : dots(index, x, stride);
      surface_.line(here[0], here[2], frame_.color(hue), 2);
      mark_if_cut(here[0], frame_.y_at(interval.low), hue);
      mark_if_cut(here[2], frame_.y_at(interval.high), hue);
      surface_.disc(here[1], 4, frame_.color(hue));
      if (!chart_.common_count() && room > 24)
        surface_.text(here[2] + Vec2{12, 0}, cat("n ", group.points.size()), frame_.color(hue), {0, 0.5},
                      small_text);
    }
  }

  void consider(const Dot& dot) {
    if (!frame_.plot.grown(8).contains(mouse_)) return;
    if (!nearest_ || distance(dot.at, mouse_) < distance(nearest_->at, mouse_)) nearest_ = dot;
  }

  /// Of many, an even sample that keeps both extremes.
  void dots(std::size_t group, double x, std::size_t group_stride) {
    const std::vector<Chart::Point>& points = chart_.groups[group].points;
    const std::size_t shown =
        std::min(points.size(), std::max<std::size_t>(3000 * group_stride / columns(), 2));
    const double scatter = std::min(9.0, frame_.plot.size().x / static_cast<double>(columns()) / 4);
    for (std::size_t k = 0; k < shown; ++k) {
      const Chart::Point& point = points[k * (points.size() - 1) / std::max<std::size_t>(shown - 1, 1)];
      const Vec2 at{x + (points.size() > 1 ? Random(point.row).uniform(-scatter, scatter) : 0),
                    frame_.y_at(point.value)};
      surface_.box(Bounds{at, at}.grown(1.5), frame_.color(Hue::ink, 0.4));
      if (point.value == chart_.high) spots_.highest_dot = at;
      consider({&point, at, group});
    }
  }

  void color_key(Interval means) {
    constexpr int steps = 48;
    const Bounds& plot = frame_.plot;
    const double left = plot.max.x + 10;
    const auto edge = [&plot](int step) { return std::round(plot.max.y - plot.size().y * step / steps); };
    for (int i = 0; i < steps; ++i)
      surface_.box({{left, edge(i + 1)}, {left + 12, edge(i)}},
                   frame_.palette.ramp(heat_style, static_cast<float>(i) / (steps - 1)));
    frame_.aside({left + 16, plot.min.y}, brief_text(means.high), {0, 0});
    frame_.aside({left + 16, plot.max.y}, brief_text(means.low), {0, 1});
  }

  /// Its mean, its interval and its n, as far as they fit.
  void cell_words(const Chart::Group& group, Bounds cell, sim::Rgba ink) {
    Names words{brief_text(group.statistic.mean())};
    if (const auto interval = group.statistic.interval(chart_.quantity))
      words.push_back(interval_text(*interval));
    if (!chart_.common_count()) words.push_back(cat("n ", group.points.size()));
    std::erase_if(
        words, [&](const std::string& line) { return surface_.width_of(line, small_text) > cell.size().x; });
    words.resize(std::min(words.size(), static_cast<std::size_t>(cell.size().y / line_points)));
    for (std::size_t i = 0; i < words.size(); ++i) {
      const double lines_down = static_cast<double>(i) - static_cast<double>(words.size() - 1) / 2;
      surface_.text(cell.centre() + Vec2{0, lines_down * line_points}, words[i], ink, {0.5, 0.5}, small_text);
    }
  }

  void heat_map() {
    Bounds& plot = frame_.plot;
    plot.max.x -= 64;
    plot.min.x += 16;
    Interval means{chart_.high, chart_.low};
    for (const Chart::Group& group : chart_.groups) {
      if (group.points.empty()) continue;
      means = {std::min(means.low, group.statistic.mean()), std::max(means.high, group.statistic.mean())};
    }
    frame_.titles(chart_.down.title, chart_.across.title,
                  cat("Mean of ", chart_.title, ", and its 95% interval"));
    color_key(means);
    const Vec2 size{plot.size().x / static_cast<double>(columns()),
                    plot.size().y / static_cast<double>(series_count())};
    const auto label_every = static_cast<std::size_t>(line_points / size.y) + 1;
    for (std::size_t i = 0; i < chart_.groups.size(); ++i) {
      const std::size_t column = i % columns();
      const std::size_t row = i / columns();
      const Vec2 corner{plot.min.x + size.x * static_cast<double>(column),
                        plot.max.y - size.y * static_cast<double>(row + 1)};
      const Bounds cell{corner, corner + size};
      if (row == 0) frame_.label_below(cell.centre().x, chart_.across.labels[column]);
      if (column == 0 && row % label_every == 0)
        frame_.aside({corner.x - 6, cell.centre().y}, frame_.shortened(chart_.down.labels[row], 72),
                     {1, 0.5});
      const Chart::Group& group = chart_.groups[i];
      if (group.points.empty()) continue;
      const double mean = group.statistic.mean();
      const auto share =
          static_cast<float>(means.high > means.low ? (mean - means.low) / (means.high - means.low) : 0.5);
      const bool is_under_mouse = !spots_.hover && cell.contains(mouse_);
      if (is_under_mouse) surface_.box(cell, frame_.color(Hue::orange));
      surface_.box(cell.grown(is_under_mouse ? -2 : 0), frame_.palette.ramp(heat_style, share));
      cell_words(group, cell, sim::rgb(share > 0.55F ? 0x000000 : 0xFFFFFF));
      if (is_under_mouse) offer(group.outlier(mean), setting_text(i), mean_text(group.statistic));
    }
  }

  void bars() {
    const Bounds& plot = frame_.plot;
    const auto count_of = [](const Chart::Group& group) { return static_cast<double>(group.points.size()); };
    frame_.value_axis(0, count_of(std::ranges::max(chart_.groups, {}, count_of)), true);
    frame_.titles("Runs", chart_.title, mean_text(chart_.all));
    for (const double tick : round_ticks(chart_.low, chart_.high, static_cast<int>(plot.size().x / 70)))
      frame_.label_below(frame_.x_at((tick - chart_.low) / (chart_.high - chart_.low)), brief_text(tick));
    const double width = 1 / static_cast<double>(chart_.groups.size());
    for (std::size_t i = 0; i < chart_.groups.size(); ++i) {
      const Chart::Group& group = chart_.groups[i];
      if (group.points.empty()) continue;
      const double left = frame_.x_at(static_cast<double>(i) * width);
      const double right = frame_.x_at(static_cast<double>(i + 1) * width);
      const bool is_under_mouse =
          !spots_.hover && Bounds{{left, plot.min.y}, {right, plot.max.y}}.contains(mouse_);
      surface_.box(
          {{left + 1, std::min(frame_.y_at(count_of(group)), plot.max.y - 2)}, {right - 1, plot.max.y}},
          frame_.color(is_under_mouse ? Hue::orange : Hue::sky));
      if (is_under_mouse)
        offer(group.outlier(chart_.all.mean()),
              cat(group.points.size(), " runs, from ",
                  interval_text({group.points.front().value, group.points.back().value})),
              "");
    }
  }

  const Chart& chart_;
  Frame& frame_;
  Surface& surface_;
  Vec2 mouse_;
  std::optional<Dot> nearest_;
  ChartSpots spots_;
};

}  // namespace

ChartSpots paint_chart(const Chart& chart, Surface& surface, const sim::Palette& palette, Bounds area,
                       std::optional<Vec2> mouse) {
  constexpr Vec2 nowhere{-1e6, -1e6};
  Frame frame(surface, palette, area, chart.note);
  return ChartPainter(chart, frame, mouse.value_or(nowhere)).paint();
}

}  // namespace sandpit::lab
