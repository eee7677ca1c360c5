#include "app/editor/tree/machine_layout.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace sandpit::app::editor {
namespace {

constexpr Vec2 half_state_box{66, 23};
constexpr Vec2 least_ring{250, 130};  ///< Half its width, and half its height.
constexpr Vec2 ring_per_box{42, 22};
constexpr double first_bend = 34;    ///< So that the way back is another curve.
constexpr double further_bend = 56;  ///< For each further arrow between the same two.
constexpr double loop_reach = 80;
constexpr double room_round_ring = 60;  ///< For loops and their labels.

/// A cubic Bézier curve, without the parts that lie in the two boxes.
std::vector<Vec2> curve_between(Bounds from, Vec2 first_pull, Vec2 second_pull, Bounds to) {
  constexpr int pieces = 96;
  std::vector<Vec2> points;
  for (int i = 0; i <= pieces; ++i) {
    const double t = static_cast<double>(i) / pieces;
    const double s = 1 - t;
    const Vec2 point = from.centre() * (s * s * s) + first_pull * (3 * s * s * t) +
                       second_pull * (3 * s * t * t) + to.centre() * (t * t * t);
    if (!from.contains(point) && !to.contains(point)) points.push_back(point);
  }
  return points;
}

/// `earlier` arrows join the same two boxes in the same direction.
std::vector<Vec2> arrow_between(Bounds from, Bounds to, int earlier) {
  if (from == to) {
    const double outward = from.centre().y <= 0 ? -1 : 1;
    const double reach = loop_reach + further_bend * earlier;
    return curve_between(from, from.centre() + Vec2{-reach, outward * reach},
                         from.centre() + Vec2{reach, outward * reach}, to);
  }
  const Vec2 along = to.centre() - from.centre();
  const Vec2 aside = Vec2{along.y, -along.x} * ((first_bend + further_bend * earlier) / length(along));
  return curve_between(from, from.centre() + along / 3 + aside, to.centre() - along / 3 + aside, to);
}

}  // namespace

MachineLayout MachineLayout::of(const bt::MachineChart& chart) {
  const auto boxes = static_cast<double>(chart.states.size() + 1);
  const Vec2 ring{std::max(least_ring.x, ring_per_box.x * boxes),
                  std::max(least_ring.y, ring_per_box.y * boxes)};
  // The first state is on the left, and the others follow clockwise.
  const auto box_at = [&](double place) {
    const double angle = std::numbers::pi * (1 + 2 * place / boxes);
    const Vec2 centre{ring.x * std::cos(angle), ring.y * std::sin(angle)};
    return Bounds{centre - half_state_box, centre + half_state_box};
  };
  MachineLayout layout{
      .any_state = box_at(-1),
      .bounds = Bounds{ring * -1 - half_state_box, ring + half_state_box}.grown(room_round_ring)};
  for (std::size_t place = 0; place < chart.states.size(); ++place)
    layout.states.push_back(box_at(static_cast<double>(place)));
  std::map<std::pair<int, int>, int> arrows_between;
  for (const bt::MachineChart::Transition& transition : chart.transitions) {
    std::vector<Vec2>& arrow = layout.arrows.emplace_back();
    if (transition.to == bt::MachineChart::no_state) continue;
    int& earlier = arrows_between[{transition.from, transition.to}];
    arrow = arrow_between(layout.box_of(transition.from), layout.box_of(transition.to), earlier);
    ++earlier;
  }
  return layout;
}

int MachineLayout::state_at(Vec2 point) const {
  for (int state = bt::MachineChart::any_state; state < std::ssize(states); ++state) {
    if (box_of(state).contains(point)) return state;
  }
  return bt::MachineChart::no_state;
}

}  // namespace sandpit::app::editor
