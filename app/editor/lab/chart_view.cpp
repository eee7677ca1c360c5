#include "app/editor/lab/chart_view.hpp"

#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/lab/surface.hpp"

namespace sandpit::app::editor {
namespace {

Vec2 in_units(Vec2 points) { return points * theme().scale; }

class WindowSurface final : public lab::Surface {
 public:
  double width_of(std::string_view text, double size) const override {
    return ui::text_size(text).x * size / theme().scale;
  }
  void text(Vec2 at, std::string_view words, sim::Rgba color, Vec2 anchor, double size) override {
    ui::draw_text(in_units(at), words, packed(color), anchor, static_cast<float>(size));
  }
  void line(Vec2 from, Vec2 to, sim::Rgba color, double width) override {
    list_.AddLine(placed(from), placed(to), packed(color), px(width));
  }
  void box(Bounds bounds, sim::Rgba color) override {
    ui::fill({in_units(bounds.min), in_units(bounds.max)}, packed(color));
  }
  void quad(const std::array<Vec2, 4>& corners, sim::Rgba color) override {
    list_.AddQuadFilled(placed(corners[0]), placed(corners[1]), placed(corners[2]), placed(corners[3]),
                        packed(color));
  }
  void disc(Vec2 centre, double radius, sim::Rgba color) override {
    list_.AddCircleFilled(placed(centre), px(radius), packed(color), 12);
  }

 private:
  static ImVec2 placed(Vec2 points) { return ui::im(in_units(points)); }

  ImDrawList& list_ = *ImGui::GetWindowDrawList();
};

}  // namespace

std::optional<std::size_t> draw_chart(const lab::Chart& chart, Bounds area, bool hovered) {
  const double scale = theme().scale;
  WindowSurface surface;
  const lab::ChartSpots spots =
      lab::paint_chart(chart, surface, theme().palette(), {area.min / scale, area.max / scale},
                       hovered ? std::optional(ui::mouse() / scale) : std::nullopt);
  if (spots.highest_dot)
    probe::place("dot:highest", Bounds{in_units(*spots.highest_dot), in_units(*spots.highest_dot)});
  if (!spots.hover) return std::nullopt;
  ui::show_tooltip(spots.hover->about, spots.hover->title);
  return spots.hover->row;
}

}  // namespace sandpit::app::editor
