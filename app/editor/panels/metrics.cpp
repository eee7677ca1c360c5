#include "app/editor/panels/panels.hpp"
#include "app/editor/widgets.hpp"

namespace sandpit::app::editor {
namespace {

using Sample = sim::MetricLog::Sample;

void draw_plot(Workspace& work, const sim::MetricSpec& metric, std::size_t index, float width) {
  const Frame& frame = *work.frame;
  ImGui::InvisibleButton(metric.name.c_str(), {width, px(58)});
  if (!ImGui::IsItemVisible()) return;
  const Bounds card = ui::item_bounds();
  const Bounds chart{card.min + Vec2{px(6), px(24)}, card.max - Vec2{px(6), px(6)}};
  ui::fill(card, theme().ground, px(4));
  const std::string value = brief_text(frame.metrics[index]);
  ui::draw_text(card.min + Vec2{px(6), px(3)},
                ui::shortened(title_of(metric.name), card.size().x - ui::text_size(value).x - px(18)),
                theme().muted);
  ui::draw_text({card.max.x - px(6), card.min.y + px(3)}, value, theme().text, {1, 0});
  if (frame.plot.empty()) return;

  const auto value_of = [index](const Sample& sample) { return sample.values[index]; };
  const auto [least, most] = std::ranges::minmax_element(frame.plot, {}, value_of);
  const double low = std::min(value_of(*least), 0.0);
  const double span = std::max(value_of(*most) - low, 1e-9);
  const double ticks = static_cast<double>(std::max<sim::Tick>(frame.end_tick, 1));
  const auto x_of = [&](sim::Tick tick) {
    return chart.min.x + chart.size().x * static_cast<double>(tick) / ticks;
  };
  std::vector<ImVec2> points;
  for (const Sample& sample : frame.plot) {
    const ImVec2 point =
        ui::im({x_of(sample.tick), chart.max.y - chart.size().y * (value_of(sample) - low) / span});
    if (points.empty() || std::abs(point.x - points.back().x) + std::abs(point.y - points.back().y) >= 1)
      points.push_back(point);
  }
  if (value_of(*most) > frame.metrics[index])
    ui::draw_text(chart.min, brief_text(value_of(*most)), faded(theme().muted, 0.7F), {0, 0.2}, 0.8F);
  const double now = x_of(frame.world->tick());
  ui::fill({{now, chart.min.y}, {now + px(1), chart.max.y}}, theme().line);
  for (std::size_t i = 1; i < points.size(); ++i)
    ImGui::GetWindowDrawList()->AddLine(points[i - 1], points[i], theme().accent, px(1.5));
  if (!ImGui::IsItemHovered()) return;

  const Sample& near = *std::ranges::min_element(
      frame.plot, {}, [&](const Sample& sample) { return std::abs(x_of(sample.tick) - ui::mouse().x); });
  ui::show_tooltip(
      cat(metric.help, "\nFrom ", brief_text(value_of(*least)), " to ", brief_text(value_of(*most)),
          " so far. Click to go there."),
      cat(brief_text(value_of(near)), metric.unit.empty() ? "" : " ", metric.unit, " at tick ", near.tick));
  if (ImGui::IsItemClicked()) work.session.post([tick = near.tick](Engine& engine) { engine.seek(tick); });
}

void draw(Editor& /*editor*/, Workspace& work) {
  std::vector<sim::MetricSpec> metrics = work.info.metrics;
  metrics.push_back({"ms_a_tick", "How long a tick takes on this machine.", "ms"});
  const float room = ImGui::GetContentRegionAvail().x + px(6);
  const auto columns = static_cast<std::size_t>(std::max(room / px(150), 1.0F));
  for (std::size_t i = 0, drawn = 0; i < metrics.size(); ++i) {
    if (!work.holds(metrics[i].when)) continue;
    if (drawn++ % columns != 0) ImGui::SameLine();
    draw_plot(work, metrics[i], i, std::max(room / static_cast<float>(columns) - px(6), 1.0F));
  }
}

}  // namespace

Panel metrics_panel() { return {"metrics", "\uf201", draw}; }

}  // namespace sandpit::app::editor
