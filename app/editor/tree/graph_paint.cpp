#include "app/editor/tree/graph_paint.hpp"

#include "app/editor/tree/node_look.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

using Box = GraphLayout::Box;

struct Painter {
  const bt::Source& source;
  const GraphState& shown;
  const Screen& screen;
  std::map<const bt::Node*, bt::NodeState> states = node_states(shown.tree, shown.mind);
  float zoom = static_cast<float>(screen.camera.zoom);
  ImDrawList& list = *ImGui::GetWindowDrawList();

  bt::NodeState state_of(const Box& box) const {
    const auto found = states.find(box.node);
    return found == states.end() ? bt::NodeState() : found->second;
  }

  void link(const Box& parent, const Box& child) const {
    const Vec2 from = screen.from_world(fold_knob(parent));
    const Vec2 to = screen.from_world({child.bounds.min.x, child.bounds.centre().y});
    if (std::max(from.y, to.y) < screen.area.min.y || std::min(from.y, to.y) > screen.area.max.y) return;
    const double bend = (from.x + to.x) / 2;
    const std::array points{ui::im(from), ui::im({bend, from.y}), ui::im({bend, to.y}), ui::im(to)};
    const bool lit = state_of(child).status == bt::Status::running;
    for (int i = 0; i < 3; ++i)
      list.AddLine(points[i], points[i + 1], lit ? theme().accent : faded(theme().muted, 0.55F),
                   px(lit ? 2.5 : 1));
  }

  /// 1 for a node that the tree's last tick went through. Any other is much paler at once, and then fades
  /// away.
  float freshness(const bt::NodeState& state) const {
    constexpr float at_first = 0.4F;
    constexpr float fading_ticks = 3 * sim::ticks_per_second;
    const bt::Stamp age = shown.mind == nullptr ? 0 : shown.mind->nodes[0].visited - state.visited;
    return age == 0 ? 1 : at_first * std::max(1 - static_cast<float>(age) / fading_ticks, 0.0F);
  }

  struct Badge {
    const char* symbol = "";
    ImU32 color = 0;
    float strength = 0;
  };

  /// A symbol as well as a colour, for the colour-blind.
  Badge badge(const Box& box, const bt::NodeState& state) const {
    if (!problem_of(shown.tree, *box.node).empty()) return {icon::warning, theme().warning, 1};
    if ((state.flags & bt::NodeState::erred) != 0) return {icon::warning, theme().error, 1};
    switch (state.status) {
      case bt::Status::running: return {icon::play, theme().accent, 1};
      case bt::Status::success: return {icon::check, theme().good, freshness(state)};
      case bt::Status::failure: return {icon::close, theme().error, freshness(state)};
      case bt::Status::skipped: return {"\uf050", theme().muted, freshness(state)};
      default: return {};
    }
  }

  void marks(const Box& box, Bounds bounds, const bt::NodeState& state) const {
    if (shown.has_breakpoint && shown.has_breakpoint(box.path)) {
      list.AddCircleFilled(ui::im(bounds.min + Vec2{px(1), px(1)}), px(4.5), theme().error);
    }
    if (state.forced != bt::Status::idle)
      ui::draw_text({bounds.max.x, bounds.min.y}, "\uf023", theme().warning, {0.6, 0.4});
    if (box.node->children.empty()) return;
    const Vec2 knob = screen.from_world(fold_knob(box));
    list.AddCircleFilled(ui::im(knob), px(box.folded ? 6 : 3.5) * zoom,
                         box.folded ? theme().muted : theme().line);
    if (box.folded) ui::draw_text(knob, "+", theme().ground, {0.5, 0.55}, zoom);
  }

  void box(const Box& box) const {
    const Bounds bounds{screen.from_world(box.bounds.min), screen.from_world(box.bounds.max)};
    if (bounds.max.y < screen.area.min.y || bounds.min.y > screen.area.max.y ||
        bounds.max.x < screen.area.min.x || bounds.min.x > screen.area.max.x)
      return;
    probe::place("node:" + box.path, bounds);
    const bt::NodeState state = state_of(box);
    const auto [symbol, color, strength] = badge(box, state);
    const bt::Model::Kind kind = bt::kind_of(*box.node, source, *shown.library);
    const NodeLook look = look_of(kind);
    const float rounding = px(look.rounding) * zoom;
    ui::fill(bounds, bt::takes_children(kind) ? theme().ground : theme().raised, rounding);
    ui::outline(bounds, faded(theme().muted, 0.4F), rounding);
    if (strength > 0) {
      ui::fill(bounds, faded(color, strength * (state.status == bt::Status::running ? 0.3F : 0.16F)),
               rounding);
      ui::outline(bounds, faded(color, strength), rounding);
    }
    if (matches(*box.node, shown.search)) ui::outline(bounds.grown(px(2)), theme().warning, rounding, 2);
    if (std::ranges::count(shown.selection, box.address) > 0)
      ui::outline(bounds.grown(px(1.5)), theme().text, rounding, 1.5);
    if (zoom < 0.3F) return;

    const std::string label = ui::shortened(box.node->label(), px(220));
    const Vec2 start{bounds.min.x + px(23) * zoom, bounds.centre().y};
    ui::draw_text({bounds.min.x + px(13) * zoom, start.y}, look.symbol, look.color, {0.5, 0.5}, zoom * 0.85F);
    if (strength > 0)
      ui::draw_text({bounds.max.x - px(11) * zoom, start.y}, symbol, faded(color, strength), {0.5, 0.5},
                    zoom * 0.85F);
    ui::draw_text(start, label, box.disabled ? faded(theme().muted, 0.7F) : theme().text, {0, 0.5}, zoom);
    ui::draw_text(start + Vec2{(ui::text_size(label).x + px(6)) * zoom, 0}, box.details, theme().muted,
                  {0, 0.5}, zoom);
    if (box.disabled)
      list.AddLine(ui::im(start), ui::im({bounds.max.x - px(8) * zoom, start.y}), theme().muted);
    marks(box, bounds, state);
  }
};

}  // namespace

std::map<const bt::Node*, bt::NodeState> node_states(const bt::Tree& tree, const bt::Mind* mind) {
  std::map<const bt::Node*, bt::NodeState> states;
  const auto liveliness = [](const bt::NodeState& state) {
    return std::pair(state.status == bt::Status::running, state.visited);
  };
  for (std::size_t i = 0; mind != nullptr && i < mind->nodes.size(); ++i) {
    bt::NodeState& best = states[tree.origins[i]];
    if (liveliness(mind->nodes[i]) >= liveliness(best)) best = mind->nodes[i];
  }
  return states;
}

bool matches(const bt::Node& node, const std::string& search) {
  if (search.empty()) return false;
  const auto in_value = [&search](const auto& param) {
    return contains_ignoring_case(plain_text(param.second), search);
  };
  return contains_ignoring_case(node.type, search) || contains_ignoring_case(node.name, search) ||
         std::ranges::any_of(node.params, in_value);
}

std::string problem_of(const bt::Tree& tree, const bt::Node& node) {
  const auto found = std::ranges::find(tree.problems, &node, &bt::Problem::node);
  return found == tree.problems.end() ? "" : found->message;
}

std::string error_of(const bt::Tree& tree, const bt::Mind* mind, const bt::Node& node) {
  if (mind == nullptr) return "";
  for (const auto& [step, message] : mind->errors) {
    const bt::NodeState& state = mind->nodes[step];
    if (tree.origins[step] == &node &&
        ((state.flags & bt::NodeState::erred) != 0 || state.status == bt::Status::failure))
      return message;
  }
  return "";
}

void paint_graph(const GraphLayout& layout, const GraphState& shown, const Screen& screen) {
  const Painter painter{*layout.source, shown, screen};
  for (const bool lit : {false, true}) {
    for (const Box& box : layout.boxes) {
      if (box.parent >= 0 && lit == (painter.state_of(box).status == bt::Status::running))
        painter.link(layout.boxes[box.parent], box);
    }
  }
  for (const Box& box : layout.boxes) painter.box(box);
}

}  // namespace sandpit::app::editor
