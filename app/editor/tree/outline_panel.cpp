#include <algorithm>

#include "app/editor/model/tree_navigation.hpp"
#include "app/editor/tree/node_input.hpp"
#include "app/editor/tree/node_look.hpp"
#include "app/editor/tree/panels.hpp"
#include "app/editor/tree/tree_toolbar.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/bt/machine_chart.hpp"

namespace sandpit::app::editor {
namespace {

// In points.
constexpr double row_height = 20;
constexpr double indent_step = 11;
constexpr double fold_width = 14;
constexpr double badge_width = 20;
constexpr float small_text = 0.875F;

/// Where the rows lie on the screen.
struct Rows {
  const TreeRows& tree;
  Vec2 corner;  ///< Of the first.
  double width;
  int skipped_depth;  ///< Levels that are not indented, since all the rows in view lie deeper.

  Bounds bounds_of(int index) const {
    const Vec2 top_left = corner + Vec2{0, std::round(px(row_height)) * index};
    return {top_left, top_left + Vec2{width, std::round(px(row_height))}};
  }
  double indent_of(int depth) const {
    constexpr double most_of_the_width = 0.5;
    return corner.x + px(4) +
           std::min<double>(px(indent_step * std::max(depth - skipped_depth, 0)), width * most_of_the_width);
  }
  int index_at(double y) const {
    return static_cast<int>(std::floor((y - corner.y) / std::round(px(row_height))));
  }
  const TreeRow* at(int index) const {
    return index >= 0 && index < std::ssize(tree.rows) ? &tree.rows[index] : nullptr;
  }
};

/// A script's code, or a transition's target, says more than the type's long name, which would crowd it out.
bool is_told_by_details(const bt::Node& node) {
  return bt::is_transition(node) || (node.type.starts_with("Script") && node.param("code") != nullptr);
}

void draw_words(const TreeRow& row, bool is_running, Vec2 at, double right) {
  const auto write = [&](const std::string& words, ImU32 color, float size) {
    if (words.empty() || right - at.x < px(22)) return;
    const std::string shown = ui::shortened(words, (right - at.x) / size);
    ui::draw_text(at, shown, color, {0, 0.5}, size);
    at.x += ui::text_size(shown).x * size + px(5);
  };
  const double left = at.x;
  write(row.role, theme().warning, small_text);
  const bool is_named = row.node->label() != row.node->type;
  const ImU32 ink = row.disabled ? faded(theme().muted, 0.7F) : theme().text;
  const bool shows_only_details = !is_named && is_told_by_details(*row.node);
  if (is_named) ImGui::PushFont(theme().bold);
  write(shows_only_details ? summary_of(*row.node) : row.node->label(), ink, 1);
  if (is_named) ImGui::PopFont();
  if (!shows_only_details)
    write(summary_of(*row.node), is_running ? faded(theme().text, 0.75F) : theme().muted, small_text);
  if (row.disabled) ui::fill({{left, at.y}, {std::min(at.x - px(5), right), at.y + 1}}, theme().muted);
}

void draw_row(const Rows& rows, int index, const ShownTree& shown, bool is_pointed) {
  const TreeRow& row = rows.tree.rows[index];
  const Bounds bounds = rows.bounds_of(index);
  const double middle = bounds.centre().y;
  const double left = rows.indent_of(row.depth());
  probe::place("node:" + row.path, bounds);
  const bool is_running = shown.is_running(row);
  if (is_running) probe::place("running:" + row.path, bounds);
  if (is_running)
    ui::fill(bounds, faded(theme().accent, row.node->children.empty() || row.folded ? 0.34F : 0.17F));
  if (is_pointed) ui::fill(bounds, faded(theme().text, 0.06F));
  if (matches(*row.node, shown.search)) ui::fill(bounds, faded(theme().warning, 0.22F));
  if (shown.selection.contains(row.address)) ui::outline(bounds.grown(-px(0.5)), theme().text, px(3), 1.5F);
  for (int depth = rows.skipped_depth; depth < row.depth(); ++depth) {
    const double x = std::round(rows.indent_of(depth) + px(fold_width / 2));
    if (x < left) ui::fill({{x, bounds.min.y}, {x + 1, bounds.max.y}}, faded(theme().muted, 0.22F));
  }
  if (!row.node->children.empty())
    ui::draw_text({left + px(fold_width / 2), middle}, row.folded ? icon::closed : icon::opened,
                  theme().muted, {0.5, 0.5});
  const NodeLook look = look_of(bt::kind_of(*row.node, shown.source, shown.library));
  ui::draw_text({left + px(fold_width + 5), middle}, look.symbol, look.color, {0.5, 0.5}, 0.85F);

  double right = bounds.max.x - px(badge_width);
  const Badge badge = shown.badge_of(row);
  if (badge.strength > 0)
    ui::draw_text({right + px(badge_width / 2), middle}, badge.symbol, faded(badge.color, badge.strength),
                  {0.5, 0.5}, 0.85F);
  if (shown.state_of(row).forced != bt::Status::idle) {
    right -= px(14);
    ui::draw_text({right + px(7), middle}, "\uf023", theme().warning, {0.5, 0.5});
  }
  if (shown.has_breakpoint(row.path)) {
    right -= px(12);
    ImGui::GetWindowDrawList()->AddCircleFilled(ui::im({right + px(6), middle}), px(4), theme().error);
  }
  draw_words(row, is_running, {left + px(fold_width + 15), middle}, right);
}

/// The tree as an indented list.
class OutlinePanel {
 public:
  void draw(Editor& editor, Workspace& work) {
    const Bounds area = draw_tree_toolbar(editor, work);
    if (area.size().y < 1) return;
    ImGui::BeginChild("rows", ui::im(area.size()));
    const std::shared_ptr<const TreeRows> tree = work.trees.rows();
    scroll_to(*tree, follower_.row_to_show(work, *tree));
    Rows rows{*tree, ui::vec(ImGui::GetCursorScreenPos()), std::max(ImGui::GetContentRegionAvail().x, 1.0F)};
    const double height = rows.bounds_of(static_cast<int>(tree->rows.size())).min.y - rows.corner.y;
    ImGui::InvisibleButton("outline",
                           ui::im({rows.width, std::max<double>(height, ImGui::GetContentRegionAvail().y)}));
    const int first = std::max(rows.index_at(area.min.y), 0);
    const int end = std::min(rows.index_at(area.max.y) + 1, static_cast<int>(tree->rows.size()));
    rows.skipped_depth = skipped_depth(*tree, first, end);
    const int pointed = area.contains(ui::mouse()) && (ImGui::IsItemHovered() || ImGui::IsItemActive())
                            ? rows.index_at(ui::mouse().y)
                            : -1;
    const ShownTree shown = ShownTree::of(work.trees);
    for (int index = first; index < end; ++index) draw_row(rows, index, shown, index == pointed);
    handle_mouse(editor, work, rows, pointed, area);
    handle_nodes(editor, work, rows.at(pointed));
    ImGui::EndChild();
  }

 private:
  enum class Drag : std::uint8_t { none, undecided, nodes };

  /// Deep in a tree, the indents would leave no room for the names.
  static int skipped_depth(const TreeRows& tree, int first, int end) {
    constexpr int levels_kept = 3;
    int shallowest = bt::max_depth;
    for (int index = first; index < end; ++index) shallowest = std::min(shallowest, tree.rows[index].depth());
    return std::max(shallowest - levels_kept, 0);
  }

  /// With as many of the nodes above it as fit, so that the branch's name is in view too.
  static void scroll_to(const TreeRows& tree, int index) {
    if (index < 0) return;
    const float pitch = std::round(px(row_height));
    const float room = ImGui::GetWindowHeight();
    const float bottom = pitch * static_cast<float>(index + 1);
    float top = bottom - pitch;
    for (int above = tree.rows[index].parent; above > 0; above = tree.rows[above].parent) {
      if (bottom - pitch * static_cast<float>(above) <= room) top = pitch * static_cast<float>(above);
    }
    ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), bottom - room), top));
  }

  static void select_range(TreeEditing& editing, const TreeRows& tree, int to) {
    const int from = std::max(tree.index_of(editing.selection.front()), 0);
    editing.selection.clear();
    const int way = to < from ? -1 : 1;
    for (int index = from; index != to + way; index += way)
      editing.selection.push_back(tree.rows[index].address);
  }

  void press(Editor& editor, TreeEditing& editing, const Rows& rows, int index) {
    const TreeRow* row = rows.at(index);
    if (row == nullptr) return editing.selection.clear();
    const double into_row = ui::mouse().x - rows.indent_of(row->depth());
    if (!row->node->children.empty() && into_row >= 0 && into_row <= px(fold_width))
      return toggle_fold(editing, row->address);
    if (ImGui::GetIO().KeyShift && !editing.selection.empty()) return select_range(editing, rows.tree, index);
    if (press_node(editor, editing, *row)) drag_ = Drag::undecided;
  }

  void handle_mouse(Editor& editor, Workspace& work, const Rows& rows, int pointed, Bounds area) {
    TreeEditing& editing = work.trees;
    if (ImGui::IsItemActivated()) return press(editor, editing, rows, pointed);
    const bool released = !ImGui::IsItemActive();
    if (drag_ == Drag::undecided && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(5)) &&
        !work.info.is_recording)
      drag_ = Drag::nodes;
    if (drag_ == Drag::nodes) {
      const int target = area.contains(ui::mouse()) ? rows.index_at(ui::mouse().y) : -1;
      drag_selection(editing, rows.at(target), rows.bounds_of(target), released);
      scroll_near_edges(area);
    }
    const bool is_plain_click = drag_ == Drag::undecided && released && !ImGui::GetIO().KeyCtrl;
    if (is_plain_click && rows.at(pointed) != nullptr) editing.selection = {rows.at(pointed)->address};
    if (released) drag_ = Drag::none;
  }

  /// So that a node can be dragged to a row that is out of view.
  static void scroll_near_edges(Bounds area) {
    constexpr float rows_a_second = 20;
    const double beyond = ui::mouse().y - area.grown(-px(4)).clamp(ui::mouse()).y;
    if (beyond == 0) return;
    const float step = px(row_height) * rows_a_second * std::min(ImGui::GetIO().DeltaTime, 0.05F);
    ImGui::SetScrollY(ImGui::GetScrollY() + (beyond < 0 ? -step : step));
    Window::wake();
  }

  NodeFollower follower_;
  Drag drag_ = Drag::none;
};

}  // namespace

Panel outline_panel() {
  return {"outline", "\uf0ca", with_state<OutlinePanel>(),
          has_trees, false,    [](const Workspace& /*work*/) { return Vec2{px(180), px(140)}; }};
}

}  // namespace sandpit::app::editor
