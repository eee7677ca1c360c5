#include "app/editor/tree/graph.hpp"

#include <algorithm>
#include <cmath>

#include "app/editor/model/tree_navigation.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {

void Graph::bring_into_view(Bounds bounds) {
  constexpr Vec2 margin{16, 12};
  const Vec2 slack = camera_.visible().size() / 2 - bounds.size() / 2 - margin;
  const Vec2 room{std::max(slack.x, 0.0), std::max(slack.y, 0.0)};
  camera_.centre = Bounds{bounds.centre() - room, bounds.centre() + room}.clamp(camera_.centre);
}

void Graph::aim_camera(const Workspace& work, Vec2 size) {
  constexpr double large_resize = 100;  // Points.
  constexpr double least_zoom_at_first = 0.75;
  const TreeEditing& editing = work.trees;
  const std::tuple subject{&work, cat(editing.name(), "/", editing.subtree), editing.replacements};
  const bool starts = subject != subject_ || distance(camera_.size, size) > large_resize;
  subject_ = subject;
  camera_.size = size;
  if (starts || wants_fit_) {
    camera_.fit(layout_.bounds, 12);
    // At the start, legible comes before whole.
    camera_.zoom = std::clamp(camera_.zoom, wants_fit_ ? 0 : least_zoom_at_first, 1.0);
    if (!wants_fit_) bring_into_view(layout_.boxes[0].bounds);
    if (!wants_fit_) follower_ = {};
    wants_fit_ = false;
  }
  // From the root down, so that as much of the way there stays in view as fits.
  std::vector<int> way;
  for (int row = follower_.row_to_show(work, *layout_.tree); row >= 0; row = layout_.tree->rows[row].parent)
    way.insert(way.begin(), row);
  const bool is_in_view = !way.empty() && camera_.visible().contains(layout_.boxes[way.back()].bounds.min) &&
                          camera_.visible().contains(layout_.boxes[way.back()].bounds.max);
  if (is_in_view || drag_ != Drag::none) return;
  for (const int row : way) bring_into_view(layout_.boxes[row].bounds);
}

void Graph::press(Editor& editor, TreeEditing& editing, Vec2 at) {
  constexpr double knob_reach = 7;
  const std::vector<TreeRow>& rows = layout_.tree->rows;
  pressed_at_ = at;
  drag_ = ImGui::IsMouseDown(ImGuiMouseButton_Middle) ? Drag::pan : Drag::undecided;
  if (drag_ == Drag::pan) return;
  for (int row = 0; row < std::ssize(rows); ++row) {
    const std::optional<Vec2> knob = layout_.knob_of(row);
    if (!knob || distance(*knob, at) > knob_reach) continue;
    drag_ = Drag::none;
    return toggle_fold(editing, rows[row].address);
  }
  const int row = layout_.at(at);
  pressed_on_node_ = row >= 0;
  if (pressed_on_node_ && !press_node(editor, editing, rows[row])) drag_ = Drag::none;
}

void Graph::select_in_band(TreeEditing& editing, const Screen& screen) const {
  const Vec2 at = screen.to_world(ui::mouse());
  const Bounds band{{std::min(at.x, pressed_at_.x), std::min(at.y, pressed_at_.y)},
                    {std::max(at.x, pressed_at_.x), std::max(at.y, pressed_at_.y)}};
  ui::fill({screen.from_world(band.min), screen.from_world(band.max)}, faded(theme().accent, 0.2F));
  editing.selection.clear();
  for (std::size_t row = 0; row < layout_.boxes.size(); ++row) {
    if (band.contains(layout_.boxes[row].bounds.centre()))
      editing.selection.push_back(layout_.tree->rows[row].address);
  }
}

void Graph::handle_mouse(Editor& editor, Workspace& work, const Screen& screen) {
  constexpr double largest_zoom = 1.5;
  constexpr double drag_points = 5;
  TreeEditing& editing = work.trees;
  const ImGuiIO& io = ImGui::GetIO();
  const Vec2 at = screen.to_world(ui::mouse());
  if (ImGui::IsItemHovered() && io.MouseWheel != 0)
    camera_.zoom_at((ui::mouse() - screen.area.min) / theme().scale,
                    std::min(std::pow(1.15, io.MouseWheel), largest_zoom / camera_.zoom));
  if (ImGui::IsItemActivated()) return press(editor, editing, at);
  const bool released = !ImGui::IsItemActive();
  if (drag_ == Drag::undecided && !released && distance(at, pressed_at_) * camera_.zoom > drag_points) {
    const Drag on_ground = io.KeyShift ? Drag::band : Drag::pan;
    drag_ = pressed_on_node_ && !work.info.is_recording ? Drag::nodes : on_ground;
  }
  if (drag_ == Drag::pan) camera_.centre += pressed_at_ - at;
  if (drag_ == Drag::band) select_in_band(editing, screen);
  if (drag_ == Drag::nodes) {
    const int row = layout_.at(at);
    const Bounds bounds = row >= 0 ? layout_.boxes[row].bounds : Bounds();
    drag_selection(editing, row >= 0 ? &layout_.tree->rows[row] : nullptr,
                   {screen.from_world(bounds.min), screen.from_world(bounds.max)}, released);
  }
  if (drag_ == Drag::undecided && released && !io.KeyCtrl && !io.KeyShift) {
    const int row = layout_.at(pressed_at_);
    editing.selection = row >= 0 ? bt::Selection{layout_.tree->rows[row].address} : bt::Selection();
  }
  if (released) drag_ = Drag::none;
}

void Graph::draw(Editor& editor, Workspace& work, Vec2 size) {
  const TreeEditing& editing = work.trees;
  if (layout_.tree != editing.rows() || laid_out_scale_ != theme().scale)
    layout_ = GraphLayout::of(editing.rows(), editing.library());
  laid_out_scale_ = theme().scale;
  aim_camera(work, size / theme().scale);

  const Vec2 corner = ui::vec(ImGui::GetCursorScreenPos());
  const Screen screen{{corner, corner + size}, camera_};
  ImGui::InvisibleButton("graph", ui::im(size),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
  ImGui::GetWindowDrawList()->PushClipRect(ui::im(screen.area.min), ui::im(screen.area.max), true);
  ui::fill(screen.area, packed(theme().palette().backdrop));
  paint_graph(layout_, ShownTree::of(editing), screen);
  handle_mouse(editor, work, screen);
  ImGui::GetWindowDrawList()->PopClipRect();
  const int pointed =
      ImGui::IsItemHovered() && drag_ == Drag::none ? layout_.at(screen.to_world(ui::mouse())) : -1;
  handle_nodes(editor, work, pointed >= 0 ? &layout_.tree->rows[pointed] : nullptr);
}

}  // namespace sandpit::app::editor
