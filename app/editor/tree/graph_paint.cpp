#include "app/editor/tree/graph_paint.hpp"

#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

using Box = GraphLayout::Box;

struct Painter {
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

  /// A symbol as well as a colour, for the colour-blind.
  std::pair<const char*, ImU32> badge(const Box& box, const bt::NodeState& state) const {
    if (!problem_of(shown.tree, *box.node).empty()) return {icon::warning, theme().warning};
    if (state.status == bt::Status::running) return {icon::play, theme().accent};
    const bool recent = bt::stamp_of(shown.tick) - state.visited < sim::ticks_per_second;
    if (state.status == bt::Status::success) return {icon::check, faded(theme().good, recent ? 1 : 0.5F)};
    if (state.status == bt::Status::failure) return {icon::close, faded(theme().error, recent ? 1 : 0.5F)};
    return {box.node->type == bt::subtree_type ? "\uf0e8"
            : box.node->children.empty()       ? "\uf10c"
                                               : "\uf126",
            faded(theme().muted, 0.6F)};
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
    const auto [symbol, color] = badge(box, state);
    const float rounding = px(box.node->children.empty() ? 11 : 4) * zoom;
    const bool plain = state.status == bt::Status::idle && symbol != icon::warning;
    ui::fill(bounds, theme().raised, rounding);
    if (!plain) ui::fill(bounds, faded(color, state.status == bt::Status::running ? 0.3F : 0.14F), rounding);
    ui::outline(bounds, plain ? theme().line : color, rounding);
    if (matches(*box.node, shown.search)) ui::outline(bounds.grown(px(2)), theme().warning, rounding, 2);
    if (std::ranges::count(shown.selection, box.address) > 0)
      ui::outline(bounds.grown(px(1.5)), theme().text, rounding, 1.5);
    if (zoom < 0.3F) return;

    const std::string label = ui::shortened(box.node->label(), px(220));
    const Vec2 start{bounds.min.x + px(23) * zoom, bounds.centre().y};
    ui::draw_text({bounds.min.x + px(13) * zoom, start.y}, symbol, color, {0.5, 0.5}, zoom * 0.85F);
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

void paint_graph(const GraphLayout& layout, const GraphState& shown, const Screen& screen) {
  const Painter painter{shown, screen};
  for (const bool lit : {false, true}) {
    for (const Box& box : layout.boxes) {
      if (box.parent >= 0 && lit == (painter.state_of(box).status == bt::Status::running))
        painter.link(layout.boxes[box.parent], box);
    }
  }
  for (const Box& box : layout.boxes) painter.box(box);
}

}  // namespace sandpit::app::editor
