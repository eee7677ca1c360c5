#include "app/editor/tree/curve_editor.hpp"

#include "app/editor/tree/foreign_fields.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

constexpr double hundredths = 100;  // A drag sets nothing finer.

/// A dot on the curve. Dragging it changes one parameter, so that the curve goes through the pointer.
struct CurveGrip {
  const char* name;
  double bt::Curve::* parameter;
  double least;
  double most;
  /// For each shape: where that parameter has most effect, before the shift. Below 0 it has no grip.
  std::array<double, 6> places;
};
constexpr std::array curve_grips{
    CurveGrip{"slope", &bt::Curve::slope, -10, 10, {0.75, 0.9, 0.85, 0.85, 0.5, 0.25}},
    CurveGrip{"exponent", &bt::Curve::exponent, 0.1, 12, {-1, 0.5, 0.35, 0.2, 0.3, 0.6}}};
constexpr int whole_curve = -1;

class CurvePlot {
 public:
  CurvePlot(const bt::Curve& curve, Bounds area) : curve_(curve), area_(area) {}

  Vec2 point_at(double x) const {
    return {area_.min.x + x * area_.size().x, area_.max.y - curve_.at(x) * area_.size().y};
  }
  std::optional<double> place_of(const CurveGrip& grip) const {
    const double place = grip.places[static_cast<int>(curve_.shape)];
    return place < 0 ? std::nullopt : std::optional(std::clamp(place + curve_.x_shift, 0.0, 1.0));
  }
  int grip_under_mouse() const {
    for (int i = 0; i < std::ssize(curve_grips); ++i) {
      const std::optional<double> x = place_of(curve_grips[i]);
      if (x && distance(point_at(*x), ui::mouse()) <= px(9)) return i;
    }
    return whole_curve;
  }

  /// Of those that come equally near, the one that changes least.
  double value_through_mouse(const CurveGrip& grip) const {
    const double x = place_of(grip).value_or(0);
    const double wanted = (area_.max.y - ui::mouse().y) / area_.size().y;
    bt::Curve tried = curve_;
    const auto miss = [&](double value) {
      tried.*grip.parameter = value;
      return std::pair(std::abs(tried.at(x) - wanted), std::abs(value - curve_.*grip.parameter));
    };
    double best = curve_.*grip.parameter;
    for (auto i = std::lround(grip.least * hundredths); i <= std::lround(grip.most * hundredths); ++i) {
      const double value = static_cast<double>(i) / hundredths;
      if (miss(value) < miss(best)) best = value;
    }
    return best;
  }

  void paint(std::optional<double> input) const {
    constexpr int pieces = 96;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ui::fill(area_.grown(px(5)), theme().ground, px(3));
    ui::outline(area_, theme().line);
    for (int i = 0; i <= pieces; ++i) list.PathLineTo(ui::im(point_at(static_cast<double>(i) / pieces)));
    list.PathStroke(theme().accent, 0, px(2));
    for (const CurveGrip& grip : curve_grips) {
      const std::optional<double> x = place_of(grip);
      if (!x) continue;
      list.AddCircleFilled(ui::im(point_at(*x)), px(4.5), theme().ground);
      list.AddCircle(ui::im(point_at(*x)), px(4.5), theme().text, 0, px(1.5));
      probe::place(cat("grip:", grip.name), Bounds{point_at(*x), point_at(*x)}.grown(px(4)));
    }
    const double below = area_.max.y + px(7);
    const bool scales_itself = curve_.from == curve_.to;
    ui::draw_text({area_.min.x, below}, scales_itself ? "worst" : brief_text(curve_.from), theme().muted);
    ui::draw_text({area_.max.x, below}, scales_itself ? "best" : brief_text(curve_.to), theme().muted,
                  {1, 0});
    if (!input || scales_itself) return;
    const Vec2 live = point_at(curve_.share_of(*input));
    list.AddLine(ui::im({live.x, area_.max.y}), ui::im(live), theme().good, px(1));
    list.AddCircleFilled(ui::im(live), px(3.5), theme().good);
    const std::string reading = cat(brief_text(*input), " scores ", fixed_text(curve_.score_of(*input), 2));
    ui::draw_text({area_.centre().x, below}, reading, theme().good, {0.5, 0});
    probe::text("curve", reading);
  }

 private:
  const bt::Curve& curve_;
  Bounds area_;
};

}  // namespace

void edit_curve(bt::Node& node, const bt::Curve& curve, std::optional<double> input) {
  constexpr double height = 110;
  constexpr double farthest_shift = 2;
  ImGui::InvisibleButton("curve", {std::max(ImGui::GetContentRegionAvail().x, px(40)), px(height)});
  probe::item("curve", "plot");
  const Bounds area = ui::item_bounds().grown(-px(5));
  const CurvePlot plot(curve, area);
  ImGuiStorage& drag = *ImGui::GetStateStorage();
  const ImGuiID grip_id = ImGui::GetID("grip");
  const ImGuiID x_id = ImGui::GetID("x shift");
  const ImGuiID y_id = ImGui::GetID("y shift");
  if (ImGui::IsItemActivated()) {
    drag.SetInt(grip_id, plot.grip_under_mouse());
    drag.SetFloat(x_id, static_cast<float>(curve.x_shift));
    drag.SetFloat(y_id, static_cast<float>(curve.y_shift));
  }
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    const auto set_shift = [&](const char* name, double value) {
      set_member(
          node.params, name,
          std::round(std::clamp(value, -farthest_shift, farthest_shift) * hundredths) / hundredths + 0.0);
    };
    const Vec2 moved = ui::vec(ImGui::GetMouseDragDelta());
    if (const int grip = drag.GetInt(grip_id); grip == whole_curve) {
      set_shift("x_shift", drag.GetFloat(x_id) + moved.x / area.size().x);
      set_shift("y_shift", drag.GetFloat(y_id) - moved.y / area.size().y);
    } else {
      set_member(node.params, curve_grips[grip].name, plot.value_through_mouse(curve_grips[grip]));
    }
  }
  ui::tooltip("Drag the curve to move it, or a ring to stretch or bend it.");
  plot.paint(input);
  ImGui::Dummy({0, ImGui::GetTextLineHeight()});
}

}  // namespace sandpit::app::editor
