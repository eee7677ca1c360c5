#include "app/editor/tree/graph_paint.hpp"

#include <algorithm>

#include "app/editor/model/tree_navigation.hpp"
#include "app/editor/tree/node_look.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/draw/label_layout.hpp"

namespace sandpit::app::editor {
namespace {

// Zooms.
constexpr float least_for_reading = 0.72F;
constexpr float least_for_words = 0.4F;
constexpr float least_for_shapes = 0.15F;  ///< Below it, a box is a few pixels high.

struct Painter {
  const GraphLayout& layout;
  const ShownTree& shown;
  const Screen& screen;
  const std::vector<TreeRow>& rows = layout.tree->rows;
  float zoom = static_cast<float>(screen.camera.zoom);
  ImDrawList& list = *ImGui::GetWindowDrawList();

  Bounds bounds_of(int row) const {
    return {screen.from_world(layout.boxes[row].bounds.min), screen.from_world(layout.boxes[row].bounds.max)};
  }

  bool is_in_view(Bounds bounds) const {
    return bounds.max.y >= screen.area.min.y && bounds.min.y <= screen.area.max.y &&
           bounds.max.x >= screen.area.min.x && bounds.min.x <= screen.area.max.x;
  }

  void line(Vec2 from, Vec2 to, ImU32 color, double width) const {
    const Bounds bounds =
        Bounds{{from.x, std::min(from.y, to.y)}, {to.x, std::max(from.y, to.y)}}.grown(width / 2);
    if (is_in_view(bounds)) ui::fill({screen.area.clamp(bounds.min), screen.area.clamp(bounds.max)}, color);
  }

  /// The upright line is drawn once for all of a node's children, but for those that run.
  void link(int row, bool is_lit) const {
    const int parent = rows[row].parent;
    const int place = rows[row].address.back();
    const bool is_outermost = place == 0 || place + 1 == std::ssize(rows[parent].node->children);
    if (!is_lit && !is_outermost && zoom < least_for_shapes) return;
    const Vec2 from = screen.from_world(*layout.knob_of(parent));
    const Vec2 to = screen.from_world(layout.entry_of(row));
    const double bend = (from.x + to.x) / 2;
    const ImU32 color = is_lit ? theme().accent : faded(theme().muted, 0.55F);
    const double width = is_lit ? std::max(px(2.5) * zoom, px(1.5)) : px(1);
    if (is_lit || place == 0) line(from, {bend, from.y}, color, width);
    if (is_lit || is_outermost) line({bend, from.y}, {bend, to.y}, color, width);
    if (is_lit || zoom >= least_for_shapes) line({bend, to.y}, to, color, width);
  }

  void marks(int row, Bounds bounds) const {
    paint_debug_marks(shown, rows[row], bounds);
    const std::optional<Vec2> knob = layout.knob_of(row);
    if (!knob) return;
    const bool is_folded = rows[row].folded;
    list.AddCircleFilled(ui::im(screen.from_world(*knob)), px(is_folded ? 6 : 3.5) * zoom,
                         is_folded ? theme().muted : theme().line);
    if (is_folded) ui::draw_text(screen.from_world(*knob), "+", theme().ground, {0.5, 0.55}, zoom);
  }

  void words(int row, Bounds bounds) const {
    const GraphLayout::Box& box = layout.boxes[row];
    const Vec2 start{bounds.min.x + px(23) * zoom, bounds.centre().y};
    Vec2 at = start;
    const auto write = [&](const std::string& text, ImU32 color) {
      ui::draw_text(at, text, color, {0, 0.5}, zoom);
      if (!text.empty()) at.x += (ui::text_size(text).x + px(6)) * zoom;
    };
    write(box.role, theme().warning);
    write(box.label, rows[row].disabled ? faded(theme().muted, 0.7F) : theme().text);
    write(box.summary, theme().muted);
    if (rows[row].disabled)
      list.AddLine(ui::im(start), ui::im({bounds.max.x - px(8) * zoom, start.y}), theme().muted);
  }

  /// With no outline, no symbols and no words.
  void speck(int row, Bounds bounds) const {
    const bool is_marked = shown.selection.contains(rows[row].address) || shown.is_running(rows[row]);
    ui::fill(bounds, is_marked ? theme().accent : faded(theme().muted, 0.5F));
  }

  void box(int row) const {
    const Bounds bounds = bounds_of(row);
    if (!is_in_view(bounds)) return;
    if (zoom < least_for_shapes) return speck(row, bounds);
    const TreeRow& own = rows[row];
    probe::place("node:" + own.path, bounds);
    const auto [symbol, color, strength] = shown.badge_of(own);
    const bt::Model::Kind kind = bt::kind_of(*own.node, shown.source, shown.library);
    const NodeLook look = look_of(kind);
    const float rounding = px(look.rounding) * zoom;
    ui::fill(bounds, bt::takes_children(kind) ? theme().ground : theme().raised, rounding);
    ui::outline(bounds, faded(theme().muted, 0.4F), rounding);
    if (strength > 0) {
      ui::fill(bounds, faded(color, strength * (shown.is_running(own) ? 0.3F : 0.16F)), rounding);
      ui::outline(bounds, faded(color, strength), rounding);
    }
    if (matches(*own.node, shown.search)) ui::outline(bounds.grown(px(2)), theme().warning, rounding, 2);
    if (shown.selection.contains(own.address))
      ui::outline(bounds.grown(px(0.5)), theme().text, rounding, 1.5);
    if (zoom < least_for_words) return;
    const double middle = bounds.centre().y;
    ui::draw_text({bounds.min.x + px(13) * zoom, middle}, look.symbol, look.color, {0.5, 0.5}, zoom * 0.85F);
    if (strength > 0)
      ui::draw_text({bounds.max.x - px(11) * zoom, middle}, symbol, faded(color, strength), {0.5, 0.5},
                    zoom * 0.85F);
    words(row, bounds);
    marks(row, bounds);
  }

  /// The named nodes, and the root's children whatever they are called. The higher in the tree, the sooner
  /// one gets room.
  void branch_names() const {
    constexpr std::size_t most_tried = 200;
    std::vector<int> branches;
    for (int row = 0; row < std::ssize(rows); ++row) {
      const bt::Node& node = *rows[row].node;
      const bool is_named =
          node.label() != node.type || node.type == bt::subtree_type || !rows[row].role.empty();
      if ((is_named || rows[row].depth() == 1) && is_in_view(bounds_of(row))) branches.push_back(row);
    }
    std::ranges::stable_sort(branches, {}, [this](int row) { return rows[row].depth(); });
    sim::LabelSpace space(screen.area);
    for (const int row : std::span(branches).first(std::min(branches.size(), most_tried))) {
      const GraphLayout::Box& box = layout.boxes[row];
      const bool is_bare_subtree = rows[row].node->label() == bt::subtree_type;
      const std::string name(trim(cat(box.role, " ", is_bare_subtree ? box.summary : box.label)));
      const Bounds bounds = bounds_of(row);
      const Vec2 size{std::max(ui::text_size(name).x + px(12), bounds.size().x),
                      ImGui::GetTextLineHeight() + px(2)};
      // It grows to the left, where there are only links.
      const Vec2 corner{std::max(bounds.max.x - size.x, screen.area.min.x), bounds.centre().y - size.y / 2};
      const Bounds plate{corner, corner + size};
      if (!space.take(plate)) continue;
      const bool is_running = shown.is_running(rows[row]);
      ui::fill(plate, theme().raised, px(3));
      if (is_running) ui::fill(plate, faded(theme().accent, 0.3F), px(3));
      const ImU32 edge = is_running ? theme().accent : faded(theme().muted, 0.6F);
      ui::outline(plate, shown.selection.contains(rows[row].address) ? theme().text : edge, px(3));
      ui::draw_text({plate.min.x + px(6), plate.centre().y}, name, theme().text, {0, 0.5});
      probe::place("branch:" + name, plate);
    }
  }
};

}  // namespace

void paint_debug_marks(const ShownTree& shown, const TreeRow& row, Bounds box) {
  if (shown.has_breakpoint && shown.has_breakpoint(row.path))
    ImGui::GetWindowDrawList()->AddCircleFilled(ui::im(box.min + Vec2{px(1), px(1)}), px(4.5), theme().error);
  if (shown.state_of(row).forced != bt::Status::idle)
    ui::draw_text({box.max.x, box.min.y}, "\uf023", theme().warning, {0.6, 0.4});
}

void paint_graph(const GraphLayout& layout, const ShownTree& shown, const Screen& screen) {
  const Painter painter{layout, shown, screen};
  const std::vector<TreeRow>& rows = layout.tree->rows;
  const auto count = static_cast<int>(rows.size());
  for (const bool lit : {false, true}) {
    for (int row = 1; row < count; ++row) {
      const bool has_link = !layout.boxes[rows[row].parent].is_stacked;
      if (has_link && (!lit || shown.is_running(rows[row]))) painter.link(row, lit);
    }
  }
  for (int row = 0; row < count; ++row) painter.box(row);
  if (painter.zoom < least_for_reading) painter.branch_names();
}

}  // namespace sandpit::app::editor
