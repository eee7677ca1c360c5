#include "app/editor/tree/graph.hpp"

#include <utility>

#include "app/editor/tree/tree_menu.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

using Box = GraphLayout::Box;

void collect_matches(const bt::Node& node, bt::Address& address, const std::string& search,
                     bt::Selection& found) {
  if (matches(node, search)) found.push_back(address);
  for (int i = 0; i < std::ssize(node.children); ++i) {
    address.push_back(i);
    collect_matches(node.children[i], address, search, found);
    address.pop_back();
  }
}

void describe(const TreeEditing& editing, const Box& box) {
  const bt::NodeType* type = editing.library().find(*box.node);
  const std::string problem = problem_of(editing.compiled(), *box.node);
  if (!problem.empty()) ui::show_tooltip(problem, "Problem");
  const std::string error = problem.empty() ? error_of(editing.compiled(), editing.mind(), *box.node) : "";
  if (!error.empty()) ui::show_tooltip(error, "Error");
  if (problem.empty() && error.empty() && type != nullptr && type->name == bt::subtree_type &&
      box.node->children.empty())
    ui::show_tooltip("Double-click to open it.");
}

GraphState state_of(const Workspace& work, const std::string& search) {
  const TreeEditing& editing = work.trees;
  const auto has_breakpoint = [&editing](const std::string& path) {
    using On = bt::Breakpoint::On;
    return std::ranges::any_of(std::array{On::enter, On::success, On::failure},
                               [&](On on) { return editing.has_breakpoint(path, on); });
  };
  return {editing.compiled(), editing.mind(), has_breakpoint, editing.selection, search, &editing.library()};
}

}  // namespace

void Graph::update_layout(const TreeEditing& editing) {
  const std::string shown = cat(editing.name(), "/", editing.subtree);
  if (shown != laid_out_ && aim_ == Aim::none) aim_ = Aim::start;
  if (shown == laid_out_ && layout_.source == editing.source() && folds_ == editing.folded) return;
  layout_ = GraphLayout::of(editing.source(), editing.subtree, [&editing](const std::string& path) {
    return editing.folded.contains(editing.name() + path);
  });
  laid_out_ = shown;
  folds_ = editing.folded;
}

void Graph::bring_into_view(Bounds bounds) {
  const Vec2 slack = camera_.visible().size() / 2 - bounds.size() / 2 - Vec2{16, 30};
  const Vec2 room{std::max(slack.x, 0.0), std::max(slack.y, 0.0)};
  camera_.centre = Bounds{bounds.centre() - room, bounds.centre() + room}.clamp(camera_.centre);
}

void Graph::aim_camera(const Workspace& work) {
  const TreeEditing& editing = work.trees;
  const Aim aim = std::exchange(aim_, Aim::none);
  if (aim == Aim::start || aim == Aim::fit) {
    camera_.fit(layout_.bounds, 10);
    camera_.zoom = std::clamp(camera_.zoom, aim == Aim::fit ? 0.05 : 0.8,
                              1.0);  // At the start, legible comes before whole.
    if (aim == Aim::start) bring_into_view(layout_.boxes[0].bounds);
    if (aim == Aim::start) followed_ = std::pair<const void*, int>();
  }
  const auto show = [this](const auto& is_it) {
    const auto box = std::ranges::find_if(layout_.boxes, is_it);
    if (box != layout_.boxes.end()) bring_into_view(box->bounds);
  };
  const bool keeps_selection = (aim == Aim::selection || aim == Aim::start) && !editing.selection.empty();
  if (keeps_selection) show([&editing](const Box& box) { return box.address == editing.selection[0]; });
  const bt::Mind* mind = editing.mind();
  if (!follows || mind == nullptr || mind->leaf < 0 || drag_ != Drag::none) return;
  const std::pair<const void*, int> now{&work, mind->leaf};
  // Only time moves the view to the running leaf: opening and editing a tree do not.
  const bool has_time_moved =
      std::exchange(followed_tick_, work.frame->world->tick()) != work.frame->world->tick();
  if (std::exchange(followed_, now) == now || keeps_selection ||
      (!has_time_moved && !editing.selection.empty()))
    return;
  // The leaf may be folded away or in a subtree, so its ancestors are shown in turn, ending with the deepest
  // that is there.
  std::vector<int> line{mind->leaf};
  for (int step = mind->leaf - 1; step >= 0; --step) {
    const bt::Tree::Step& parent = editing.compiled().steps[step];
    if (line.back() >= parent.first_child && line.back() < parent.first_child + parent.child_count)
      line.push_back(step);
  }
  for (std::size_t i = line.size(); i-- > 0;)
    show([&](const Box& box) { return box.node == editing.compiled().origins[line[i]]; });
}

void Graph::find_next(TreeEditing& editing, const std::string& search) {
  bt::Selection found;
  bt::Address address;
  collect_matches(editing.root(), address, search, found);
  if (!editing.selection.empty())
    found.erase(found.begin(), std::ranges::upper_bound(found, editing.selection[0]));
  // Past the last match here, it goes on through the other subtrees, and round to this one again.
  Names parts = names_of(editing.source()->subtrees);
  parts.insert(parts.begin(), "");
  const std::size_t here = index_of_name("subtree", editing.subtree, parts);
  for (std::size_t i = 1; found.empty() && i <= parts.size(); ++i) {
    const std::string& part = parts[(here + i) % parts.size()];
    collect_matches(*editing.source()->root_of(part), address, search, found);
    if (!found.empty()) editing.show(editing.tree, part);
  }
  found_nothing = found.empty() && !search.empty();
  if (found.empty()) return;
  editing.selection = {found[0]};
  for (address = editing.selection[0]; !address.empty();) {
    address.pop_back();
    editing.folded.erase(editing.key_of(address));
  }
  aim_ = Aim::selection;
}

void Graph::press(Editor& editor, TreeEditing& editing, Vec2 at) {
  pressed_at_ = at;
  drag_ = ImGui::IsMouseDown(ImGuiMouseButton_Middle) ? Drag::pan : Drag::undecided;
  if (drag_ == Drag::pan) return;
  for (const Box& box : layout_.boxes) {
    if (box.node->children.empty() || distance(fold_knob(box), at) > 7) continue;
    if (editing.folded.erase(editing.name() + box.path) == 0)
      editing.folded.insert(editing.name() + box.path);
    drag_ = Drag::none;
    return;
  }
  const Box* box = layout_.at(at);
  pressed_on_node_ = box != nullptr;
  if (box == nullptr) return;
  if (ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift) {
    if (std::erase(editing.selection, box->address) == 0) editing.selection.push_back(box->address);
  } else if (std::ranges::count(editing.selection, box->address) == 0) {
    editing.selection = {box->address};
  }
  editor.layout.show("node");
  const Value* subtree = box->node->type == bt::subtree_type ? box->node->param("tree") : nullptr;
  if (ImGui::IsMouseDoubleClicked(0) && subtree != nullptr && subtree->is_text() &&
      editing.source()->root_of(subtree->as_text()) != nullptr) {
    editing.show(editing.tree, subtree->as_text());
    drag_ = Drag::none;
  }
}

/// On the middle of a node that takes children they go into it; on its upper or lower part, beside it.
void Graph::drag_nodes(TreeEditing& editing, const Screen& screen, bool released) const {
  const Vec2 at = screen.to_world(ui::mouse());
  ui::plate(ui::mouse() + Vec2{px(14), px(10)},
            editing.selection.size() == 1 ? bt::node_at(editing.root(), editing.selection[0])->label()
                                          : cat(editing.selection.size(), " nodes"),
            theme().text);
  const Box* box = layout_.at(at);
  if (box == nullptr || std::ranges::any_of(editing.selection, [box](const bt::Address& moved) {
        return bt::is_within(box->address, moved);
      }))
    return;
  const bool takes_children =
      bt::takes_children(bt::kind_of(*box->node, *editing.source(), editing.library()));
  const double offset = (at.y - box->bounds.centre().y) / box->bounds.size().y;
  const bool into = box->parent < 0 || (takes_children && std::abs(offset) < 0.28);
  Bounds mark{screen.from_world(box->bounds.min), screen.from_world(box->bounds.max)};
  if (!into) mark.min.y = mark.max.y = offset < 0 ? mark.min.y - px(2) : mark.max.y + px(2);
  ui::outline(mark.grown(px(into ? 3 : 1)), theme().accent, px(2), 2);
  if (!released) return;
  const bt::Address& parent = into ? box->address : layout_.boxes[box->parent].address;
  const int index =
      into ? static_cast<int>(box->node->children.size()) : box->address.back() + (offset < 0 ? 0 : 1);
  editing.edit([&](bt::Source&, bt::Node& root) {
    editing.selection = bt::move_nodes(root, editing.selection, parent, index);
  });
}

void Graph::handle_mouse(Editor& editor, Workspace& work, const Screen& screen) {
  TreeEditing& editing = work.trees;
  const ImGuiIO& io = ImGui::GetIO();
  const Vec2 at = screen.to_world(ui::mouse());
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    camera_.zoom_at((ui::mouse() - screen.area.min) / theme().scale,
                    std::min(std::pow(1.15, io.MouseWheel), 1.5 / camera_.zoom));
  }
  if (ImGui::IsItemActivated()) return press(editor, editing, at);
  const bool released = !ImGui::IsItemActive();
  if (drag_ == Drag::undecided && !released && distance(at, pressed_at_) * camera_.zoom > 5) {
    drag_ = pressed_on_node_ && !editing.selection.empty() && !work.info.is_recording ? Drag::nodes
            : io.KeyShift                                                             ? Drag::band
                                                                                      : Drag::pan;
  }
  if (drag_ == Drag::pan) camera_.centre += pressed_at_ - at;
  if (drag_ == Drag::nodes) drag_nodes(editing, screen, released);
  if (drag_ == Drag::band) {
    const Bounds band{{std::min(at.x, pressed_at_.x), std::min(at.y, pressed_at_.y)},
                      {std::max(at.x, pressed_at_.x), std::max(at.y, pressed_at_.y)}};
    ui::fill({screen.from_world(band.min), screen.from_world(band.max)}, faded(theme().accent, 0.2F));
    editing.selection.clear();
    for (const Box& box : layout_.boxes) {
      if (band.contains(box.bounds.centre())) editing.selection.push_back(box.address);
    }
  }
  if (drag_ == Drag::undecided && released && !io.KeyCtrl && !io.KeyShift) {
    const Box* box = layout_.at(pressed_at_);
    editing.selection = box != nullptr ? bt::Selection{box->address} : bt::Selection();
  }
  if (released) drag_ = Drag::none;
}

void Graph::draw(Editor& editor, Workspace& work, Vec2 size, const std::string& search) {
  TreeEditing& editing = work.trees;
  const Vec2 corner = ui::vec(ImGui::GetCursorScreenPos());
  const Screen screen{{corner, corner + size}, camera_};
  if (distance(std::exchange(camera_.size, size / theme().scale), size / theme().scale) > 100)
    aim_ = Aim::start;
  const bool edited = layout_.source != editing.source() && editing.source() != editing.compiled().source;
  if (edited && aim_ == Aim::none) aim_ = Aim::selection;
  const bool is_another_tree =
      std::exchange(replacements_seen_, editing.replacements) != editing.replacements;
  if (std::exchange(shown_work_, &work) != &work || is_another_tree) aim_ = Aim::start;
  update_layout(editing);
  aim_camera(work);

  ImGui::InvisibleButton("graph", ui::im(size),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) && std::exchange(editor.gives_keys_to_tree, false))
    ImGui::SetWindowFocus();
  if (ImGui::IsWindowFocused()) editor.keys_taken_until = ImGui::GetFrameCount() + 1;
  const bool hovered = ImGui::IsItemHovered();
  ImGui::GetWindowDrawList()->PushClipRect(ui::im(screen.area.min), ui::im(screen.area.max), true);
  ui::fill(screen.area, packed(theme().palette().backdrop));
  paint_graph(layout_, state_of(work, search), screen);
  handle_mouse(editor, work, screen);
  ImGui::GetWindowDrawList()->PopClipRect();
  update_layout(editing);

  const Box* under = hovered && drag_ == Drag::none ? layout_.at(screen.to_world(ui::mouse())) : nullptr;
  if (under != nullptr) describe(editing, *under);
  if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
    if (under != nullptr && std::ranges::count(editing.selection, under->address) == 0)
      editing.selection = {under->address};
    ImGui::OpenPopup("node menu");
  }
  if (ImGui::BeginPopup("node menu")) {
    for (const Action& action : node_actions(editor, work)) draw_menu_item(action);
    ui::close_on_escape();
    ImGui::EndPopup();
  } else if (ImGui::IsWindowFocused() && !editor.input.presses.empty() && !ImGui::GetIO().WantTextInput) {
    for (const Action& action : node_actions(editor, work)) {
      if (action.chord.key != 0 && editor.take_press(action.chord) && action.enabled) attempt(action.run);
    }
  }
}

}  // namespace sandpit::app::editor
