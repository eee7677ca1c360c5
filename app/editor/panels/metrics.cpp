#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

using Sample = sim::MetricLog::Sample;

std::string reading_text(double value) { return std::isnan(value) ? "none" : brief_text(value); }

/// Of the samples that have a value; nothing if none has.
std::optional<std::pair<double, double>> range_in(std::span<const Sample> samples, std::size_t index) {
  std::optional<std::pair<double, double>> range;
  for (const Sample& sample : samples) {
    const double value = sample.values[index];
    if (std::isnan(value)) continue;
    range = range ? std::pair(std::min(range->first, value), std::max(range->second, value))
                  : std::pair(value, value);
  }
  return range;
}

void draw_plot(Workspace& work, const sim::MetricSpec& metric, std::size_t index, Vec2 size) {
  const Frame& frame = *work.frame;
  ImGui::InvisibleButton(cat("metric ", index).c_str(), ui::im(size));
  if (!ImGui::IsItemVisible()) return;
  const Bounds card = ui::item_bounds();
  const Bounds chart{card.min + Vec2{px(6), px(38)}, card.max - Vec2{px(6), px(6)}};
  ui::fill(card, theme().ground, px(4));
  ui::draw_text(card.min + Vec2{px(6), px(2)}, ui::shortened(title_of(metric.name), card.size().x - px(12)),
                theme().muted);
  ui::draw_text(card.min + Vec2{px(6), px(19)}, reading_text(frame.metrics[index]),
                frame.original ? theme().accent : theme().text);
  if (frame.original && index < frame.original->metrics.size())
    ui::draw_text({card.max.x - px(6), card.min.y + px(19)}, reading_text(frame.original->metrics[index]),
                  theme().warning, {1, 0});
  if (frame.plot.empty()) return;

  const auto value_of = [index](const Sample& sample) { return sample.values[index]; };
  const std::span<const Sample> other =
      frame.original ? std::span(frame.original->plot) : std::span<const Sample>();
  const auto own_range = range_in(frame.plot, index);
  const auto other_range = range_in(other, index);
  const std::pair<double, double> range = own_range.value_or(other_range.value_or(std::pair(0.0, 0.0)));
  const double low = std::min({range.first, other_range.value_or(range).first, 0.0});
  const double high = std::max(range.second, other_range.value_or(range).second);
  const double ticks = static_cast<double>(std::max<sim::Tick>(frame.end_tick, 1));
  const auto x_of = [&](sim::Tick tick) {
    return chart.min.x + chart.size().x * static_cast<double>(tick) / ticks;
  };
  const auto draw_curve = [&](std::span<const Sample> samples, ImU32 color) {
    std::optional<ImVec2> last;
    for (const Sample& sample : samples) {
      if (std::isnan(value_of(sample))) {
        last.reset();
        continue;
      }
      const ImVec2 point =
          ui::im({x_of(sample.tick),
                  chart.max.y - chart.size().y * (value_of(sample) - low) / std::max(high - low, 1e-9)});
      if (sample.tick > frame.end_tick ||
          (last && std::abs(point.x - last->x) + std::abs(point.y - last->y) < 1))
        continue;
      if (last) ImGui::GetWindowDrawList()->AddLine(*last, point, color, px(1.5));
      last = point;
    }
  };
  const double now = x_of(frame.world->tick());
  ui::fill({{now, chart.min.y}, {now + px(1), chart.max.y}}, theme().line);
  draw_curve(other, theme().warning);
  draw_curve(frame.plot, theme().accent);
  if (!ImGui::IsItemHovered()) return;

  const Sample& near = *std::ranges::min_element(
      frame.plot, {}, [&](const Sample& sample) { return std::abs(x_of(sample.tick) - ui::mouse().x); });
  ui::show_tooltip(
      cat(title_of(metric.name), ". ", metric.help,
          own_range ? cat("\nFrom ", brief_text(range.first), " to ", brief_text(range.second))
                    : "\nNo value",
          " so far. Click to go there.",
          !frame.original   ? ""
          : frame.recording ? "\nOrange is the other recording."
                            : "\nBlue is the fork, and orange the original."),
      cat(reading_text(value_of(near)), metric.unit.empty() ? "" : " ", metric.unit, " at tick ", near.tick));
  if (ImGui::IsItemClicked()) work.session.post([tick = near.tick](Engine& engine) { engine.seek(tick); });
}

void draw_metrics_panel(Editor& /*editor*/, Workspace& work) {
  std::vector<sim::MetricSpec> metrics = work.declared().metrics;
  if (work.info.is_recording && metrics.empty()) ui::hint("The recording has no metrics.");
  if (!work.info.is_recording)
    metrics.push_back({"ms_a_tick", "How long a tick takes on this machine.", "ms"});
  std::vector<std::size_t> shown;
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    if (work.holds(metrics[i].when)) shown.push_back(i);
  }
  const Vec2 gap = ui::vec(ImGui::GetStyle().ItemSpacing);
  const Vec2 room = ui::vec(ImGui::GetContentRegionAvail()) + gap;
  // In a large panel the plots grow, and do not only multiply.
  const double least_width = room.x > px(600) ? px(280) : px(116);
  const double columns = std::max(std::floor(room.x / least_width), 1.0);
  const double rows = std::max(std::ceil(static_cast<double>(shown.size()) / columns), 1.0);
  const Vec2 size{std::max(room.x / columns - gap.x, 1.0),
                  std::clamp<double>(std::floor(room.y / rows - gap.y), px(72), px(260))};
  for (std::size_t i = 0; i < shown.size(); ++i) {
    if (i % static_cast<std::size_t>(columns) != 0) ImGui::SameLine();
    draw_plot(work, metrics[shown[i]], shown[i], size);
  }
}

}  // namespace

Panel metrics_panel() { return {"metrics", "\uf201", draw_metrics_panel}; }

}  // namespace sandpit::app::editor
