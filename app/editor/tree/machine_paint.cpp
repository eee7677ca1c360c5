#include "app/editor/tree/machine_paint.hpp"

#include <algorithm>
#include <array>

#include "app/editor/tree/graph_paint.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/draw/label_layout.hpp"

namespace sandpit::app::editor {
namespace {

using Chart = bt::MachineChart;

struct ChartPainter {
  const ShownMachine& machine;
  const ShownTree& shown;
  const Screen& screen;
  float zoom = static_cast<float>(screen.camera.zoom);
  sim::LabelSpace space{screen.area};

  Bounds box_of(int state) const {
    const Bounds box = machine.layout.box_of(state);
    return {screen.from_world(box.min), screen.from_world(box.max)};
  }

  bool is_selected(const bt::Address& below) const {
    return shown.selection.contains(machine.address_of(below));
  }

  void write(Bounds box, double height, const std::string& text, ImU32 color, float size) const {
    const Vec2 at{box.centre().x, box.min.y + box.size().y * height};
    ui::draw_text(at, ui::shortened(text, (box.size().x - px(10) * zoom) / (size * zoom)), color, {0.5, 0.5},
                  size * zoom);
  }

  void any_state() {
    const Bounds box = box_of(Chart::any_state);
    space.add_body(box);
    probe::place("state:any", box);
    ui::outline(box, faded(theme().muted, 0.7F), static_cast<float>(box.size().y) / 2);
    write(box, 0.5, "Any state", theme().muted, 1);
  }

  bool has_problem_within(const bt::Node& node) const {
    if (shown.tree.problems.empty()) return false;
    return !shown.problem_of(node).empty() ||
           std::ranges::any_of(node.children,
                               [this](const bt::Node& child) { return has_problem_within(child); });
  }

  /// What is written under its name, and in which colour.
  std::pair<std::string, ImU32> remark_on(const Chart::State& state) const {
    if (bt::is_left_out(*state.node)) return {"Disabled", theme().muted};
    if (has_problem_within(*state.node)) return {cat(icon::warning, " Has a problem"), theme().warning};
    if (!state.is_reachable) return {cat(icon::warning, " Unreachable"), theme().warning};
    const bt::Node* body = bt::body_of(*state.node);
    return {body != nullptr ? body->label() : "No body", theme().muted};
  }

  void state(int place) {
    const Chart::State& state = machine.chart.states[place];
    const Bounds box = box_of(place);
    const float rounding = px(7) * zoom;
    const bool is_current = state.node == machine.current;
    const Value* is_final = state.node->param("final");
    space.add_body(box);
    probe::place("state:" + state.node->label(), box);
    if (is_current) probe::text("current state", state.node->label());
    if (!state.is_reachable) probe::place("unreachable:" + state.node->label(), box);
    ui::fill(box, theme().raised, rounding);
    if (is_current) ui::fill(box, faded(theme().accent, 0.3F), rounding);
    const ImU32 edge = is_current ? theme().accent : faded(theme().muted, 0.7F);
    ui::outline(box, edge, rounding, is_current ? 2 : 1);
    if (is_final != nullptr && *is_final == Value(true))
      ui::outline(box.grown(-px(3) * zoom), edge, rounding / 2);
    if (is_selected(state.address)) ui::outline(box.grown(px(2)), theme().text, rounding, 1.5F);
    if (place == machine.chart.first_state) {
      const Vec2 entry{box.min.x, box.centre().y};
      const Vec2 start = entry - Vec2{px(30) * zoom, 0};
      ImGui::GetWindowDrawList()->AddCircleFilled(ui::im(start), px(5) * zoom, theme().muted);
      paint_arrow({start, entry}, theme().muted, px(1.25));
    }
    ImGui::PushFont(theme().bold);
    write(box, 0.32, state.node->label(), bt::is_left_out(*state.node) ? theme().muted : theme().text, 1);
    ImGui::PopFont();
    const auto [remark, color] = remark_on(state);
    write(box, 0.7, remark, color, 0.875F);
    paint_debug_marks(shown, machine.row_of(state.address), box);
  }

  /// Those that can leave the current state stand out.
  ImU32 color_of(const Chart::Transition& transition) const {
    if (transition.node == machine.fired) return theme().good;
    if (machine.row_of(transition.address).disabled) return faded(theme().muted, 0.4F);
    const bool can_fire = machine.current == nullptr || transition.from == Chart::any_state ||
                          machine.chart.states[transition.from].node == machine.current;
    return can_fire ? faded(theme().text, 0.85F) : faded(theme().muted, 0.6F);
  }

  void arrow(std::size_t index) const {
    const Chart::Transition& transition = machine.chart.transitions[index];
    std::vector<Vec2> points = machine.layout.arrows[index];
    for (Vec2& point : points) point = screen.from_world(point);
    paint_arrow(points, color_of(transition), px(transition.node == machine.fired ? 2.5 : 1.25));
  }

  /// Of a few places along its arrow, the one at which a label would cover the least of the other arrows.
  Vec2 clearest_place(std::size_t index, Vec2 half_label) const {
    constexpr std::size_t most_compared = 60;
    constexpr std::array shares{0.5, 0.38, 0.62, 0.26, 0.74};
    const std::vector<std::vector<Vec2>>& arrows = machine.layout.arrows;
    const Vec2 reach = half_label / (theme().scale * zoom) + Vec2{4, 4};
    const auto place_at = [&](double share) {
      return arrows[index][static_cast<std::size_t>(share * static_cast<double>(arrows[index].size()))];
    };
    const auto points_covered = [&](double share) {
      const Bounds label{place_at(share) - reach, place_at(share) + reach};
      std::ptrdiff_t count = 0;
      for (std::size_t other = 0; other < arrows.size(); ++other) {
        if (other != index)
          count += std::ranges::count_if(arrows[other], [label](Vec2 at) { return label.contains(at); });
      }
      return count;
    };
    return screen.from_world(
        place_at(arrows.size() > most_compared ? shares[0] : std::ranges::min(shares, {}, points_covered)));
  }

  /// One that leads nowhere has only a label, under its state.
  std::optional<Bounds> label(std::size_t index) {
    constexpr float size = 0.875F;
    constexpr double widest = 190;  // Points.
    const Chart::Transition& transition = machine.chart.transitions[index];
    const std::vector<Vec2>& arrow = machine.layout.arrows[index];
    const bool has_problem = !shown.problem_of(*transition.node).empty();
    const std::string words =
        arrow.empty() ? "to " + bt::target_of(*transition.node) : bt::trigger_of(*transition.node);
    const std::string text = ui::shortened(has_problem ? cat(icon::warning, " ", words) : words, px(widest));
    const Bounds home = box_of(transition.from);
    const Vec2 half = ui::text_size(text) * size / 2 + Vec2{px(5), px(2)};
    const Vec2 centre =
        arrow.empty() ? Vec2{home.centre().x, home.max.y + half.y + px(2)} : clearest_place(index, half);
    const std::optional<Bounds> plate = space.take_near({centre - half, centre + half});
    if (!plate) return std::nullopt;
    const ImU32 color = has_problem ? theme().warning : color_of(transition);
    ui::fill(*plate, theme().panel, px(4));
    ui::outline(*plate, is_selected(transition.address) ? theme().text : faded(color, 0.5F), px(4));
    ui::draw_text(plate->centre(), text, color, {0.5, 0.5}, size);
    paint_debug_marks(shown, machine.row_of(transition.address), *plate);
    const std::string from =
        transition.from == Chart::any_state ? "any" : machine.chart.states[transition.from].node->label();
    const std::string name = cat(from, ">", bt::target_of(*transition.node));
    probe::place("transition:" + name, *plate);
    if (transition.node == machine.fired) probe::text("fired", name);
    return plate;
  }
};

}  // namespace

bt::Address ShownMachine::address_of(const bt::Address& below) const {
  bt::Address whole = address;
  whole.insert(whole.end(), below.begin(), below.end());
  return whole;
}

void paint_arrow(const std::vector<Vec2>& points, ImU32 color, float width) {
  if (points.size() < 2 || points.back() == points[points.size() - 2]) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const Vec2 point : points) list.PathLineTo(ui::im(point));
  list.PathStroke(color, 0, width);
  const Vec2 tip = points.back();
  const Vec2 last_piece = points[points.size() - 2] - tip;
  const Vec2 back = last_piece * (px(11) / length(last_piece));
  const Vec2 aside = Vec2{back.y, -back.x} * 0.42;
  list.AddTriangleFilled(ui::im(tip), ui::im(tip + back + aside), ui::im(tip + back - aside), color);
}

std::vector<ArrowLabel> paint_machine(const ShownMachine& machine, const ShownTree& shown,
                                      const Screen& screen) {
  ChartPainter painter{machine, shown, screen};
  for (std::size_t i = 0; i < machine.chart.transitions.size(); ++i) painter.arrow(i);
  painter.any_state();
  for (int state = 0; state < std::ssize(machine.chart.states); ++state) painter.state(state);
  std::vector<ArrowLabel> labels;
  for (std::size_t i = 0; i < machine.chart.transitions.size(); ++i) {
    if (const std::optional<Bounds> plate = painter.label(i))
      labels.push_back({&machine.chart.transitions[i], *plate});
  }
  return labels;
}

}  // namespace sandpit::app::editor
