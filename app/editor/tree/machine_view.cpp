#include "app/editor/tree/machine_view.hpp"

#include <algorithm>
#include <cmath>

#include "app/editor/model/tree_navigation.hpp"
#include "app/editor/shell/fields.hpp"
#include "app/editor/tree/node_input.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/bt/machine_causes.hpp"

namespace sandpit::app::editor {
namespace {

void draw_transition_reasons(TreeEditing& editing, const bt::MindView& view, int state) {
  for (const int transition : bt::transitions_from(view, state)) {
    const std::string verdict = bt::verdict_on(view, transition).text;
    probe::text("to " + bt::target_of(*view.tree.origins[transition]), verdict);
    if (ui::link(verdict, cat("transition ", transition), "Select this transition", theme().text))
      reveal_step(editing, transition);
  }
}

}  // namespace

std::optional<bt::Address> MachineView::machine_to_show(const TreeEditing& editing) const {
  if (!editing.selection.empty()) {
    if (auto around = bt::machine_around(editing.root(), editing.selection.back())) return around;
  }
  if (auto last = bt::machine_around(editing.root(), machine_.address)) return last;
  for (const TreeRow& row : editing.rows()->rows) {
    if (bt::is_machine(*row.node)) return row.address;
  }
  return std::nullopt;
}

void MachineView::follow_tree(const TreeEditing& editing, const bt::Address& address, Vec2 size) {
  constexpr double largest_fit = 1.15;
  const Bounds old_bounds = machine_.layout.bounds;
  wants_fit_ = wants_fit_ || address != machine_.address || size != camera_.size;
  if (followed_rows_ != editing.rows() || address != machine_.address) {
    followed_rows_ = editing.rows();
    machine_ = {
        std::make_shared<TreeRows>(TreeRows::of(editing.source(), editing.subtree, &editing.compiled())),
        address, bt::MachineChart::of(*bt::node_at(editing.root(), address))};
    machine_.layout = MachineLayout::of(machine_.chart);
  }
  camera_.size = size;
  if (!wants_fit_ && machine_.layout.bounds == old_bounds) return;
  camera_.fit(machine_.layout.bounds, 0);
  camera_.zoom = std::min(camera_.zoom, largest_fit);
  wants_fit_ = false;
}

std::optional<bt::Address> MachineView::pointed_node(const Screen& screen,
                                                     const std::vector<ArrowLabel>& labels) const {
  for (const ArrowLabel& label : labels) {
    if (label.bounds.contains(ui::mouse())) return machine_.address_of(label.transition->address);
  }
  const int state = machine_.layout.state_at(screen.to_world(ui::mouse()));
  if (state == bt::MachineChart::no_state) return std::nullopt;
  return state == bt::MachineChart::any_state ? machine_.address
                                              : machine_.address_of(machine_.chart.states[state].address);
}

void MachineView::ask_for_state(Editor& editor, Workspace& work) const {
  const auto add = [&editor, kept = editor.documents.find(work.scene),
                    machine = machine_](const std::string& name) {
    kept->trees.edit([&](bt::Source& /*source*/, bt::Node& root) {
      bt::Node* node = bt::node_at(root, machine.address);
      if (node == nullptr || !bt::is_machine(*node)) throw InputError("That state machine has gone.");
      kept->trees.selection = {machine.address_of(bt::add_state(*node, name))};
    });
    editor.gives_keys_to_tree = true;
  };
  editor.dialogs.show("New state", name_dialog(editor.dialogs, "Idle", machine_.chart.state_names(), add));
}

bool MachineView::press(Editor& editor, Workspace& work, const Screen& screen,
                        const std::optional<bt::Address>& pointed) {
  TreeEditing& editing = work.trees;
  const bool is_double = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  pressed_at_ = screen.to_world(ui::mouse());
  drag_ = is_double ? Drag::none : Drag::pan;
  if (!pointed && is_double && !work.info.is_recording) ask_for_state(editor, work);
  if (!pointed || ImGui::IsMouseDown(ImGuiMouseButton_Middle)) return false;
  const bt::Node& node = *bt::node_at(editing.root(), *pointed);
  editing.selection.clear();
  press_node(editor, editing, {&node, *pointed});
  if (!is_double) {
    drag_ = bt::is_transition(node) || work.info.is_recording ? Drag::none : Drag::arrow;
    return false;
  }
  const bt::Node* body = bt::is_state(node) ? bt::body_of(node) : nullptr;
  bt::Address opened = *pointed;
  if (body != nullptr) opened.push_back(static_cast<int>(body - node.children.data()));
  reveal(editing, opened);
  return body == nullptr || !bt::is_machine(*body);
}

void MachineView::drag(Editor& editor, TreeEditing& editing, const Screen& screen) {
  constexpr double least_drag = 24;  // Points. Any shorter is a click that has slipped.
  const Vec2 at = screen.to_world(ui::mouse());
  const bool is_drawing = drag_ == Drag::arrow && distance(at, pressed_at_) * camera_.zoom > least_drag;
  if (drag_ == Drag::pan) camera_.centre += pressed_at_ - at;
  if (is_drawing) paint_arrow({screen.from_world(pressed_at_), ui::mouse()}, theme().accent, px(2));
  if (ImGui::IsItemActive()) return;
  drag_ = Drag::none;
  const int from = machine_.layout.state_at(pressed_at_);
  const int to = machine_.layout.state_at(at);
  // A transition to its own state is rare, and a drag within one box is more likely an attempt to move it.
  if (!is_drawing || from == bt::MachineChart::no_state || to < 0 || to == from) return;
  const std::vector<bt::MachineChart::State>& states = machine_.chart.states;
  editing.edit([&](bt::Source& /*source*/, bt::Node& root) {
    const bt::Address holder = from == bt::MachineChart::any_state ? bt::Address() : states[from].address;
    editing.selection = {machine_.address_of(
        bt::add_transition(*bt::node_at(root, machine_.address), holder, states[to].node->label()))};
  });
  editor.layout().bring_forward("inspector");
}

bool MachineView::draw(Editor& editor, Workspace& work, const bt::Address& address, Vec2 size) {
  constexpr double largest_zoom = 1.5;
  constexpr double reason_rows = 4.3;
  TreeEditing& editing = work.trees;
  const double reasons_height = std::min(ImGui::GetTextLineHeightWithSpacing() * reason_rows, size.y / 3);
  size.y -= reasons_height;
  follow_tree(editing, address, size / theme().scale);
  const std::optional<bt::MindView> view = work.trees.mind_view();
  const int step = view ? editing.step_of(*bt::node_at(editing.root(), address)) : bt::no_step;
  const int state = view && step != bt::no_step ? bt::current_state(*view, step) : bt::no_step;
  const int fired = view && step != bt::no_step ? bt::last_fired_transition(*view, step) : bt::no_step;
  machine_.current = state != bt::no_step ? editing.compiled().origins[state] : nullptr;
  machine_.fired = fired != bt::no_step ? editing.compiled().origins[fired] : nullptr;

  const Vec2 corner = ui::vec(ImGui::GetCursorScreenPos());
  const Screen screen{{corner, corner + size}, camera_};
  ImGui::InvisibleButton("machine", ui::im(size),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
  probe::place("machine", screen.area);
  ImGui::GetWindowDrawList()->PushClipRect(ui::im(screen.area.min), ui::im(screen.area.max), true);
  ui::fill(screen.area, packed(theme().palette().backdrop));
  const std::optional<bt::Address> pointed =
      pointed_node(screen, paint_machine(machine_, ShownTree::of(editing), screen));
  if (const float notches = ImGui::GetIO().MouseWheel; ImGui::IsItemHovered() && notches != 0)
    camera_.zoom_at((ui::mouse() - corner) / theme().scale,
                    std::min(std::pow(1.15, notches), largest_zoom / camera_.zoom));
  const bool wants_graph = ImGui::IsItemActivated() && press(editor, work, screen, pointed);
  drag(editor, editing, screen);
  ImGui::GetWindowDrawList()->PopClipRect();
  const bool is_on_node = pointed && ImGui::IsItemHovered() && editing.source() == machine_.tree->source;
  const TreeRow row = is_on_node ? TreeRow{bt::node_at(editing.root(), *pointed), *pointed} : TreeRow{};
  handle_nodes(editor, work, is_on_node ? &row : nullptr);

  ImGui::SetCursorScreenPos(ui::im({corner.x + px(8), screen.area.max.y + px(4)}));
  ImGui::BeginChild("reasons", ui::im({size.x - px(8), std::max<double>(reasons_height - px(4), 1)}));
  if (view && state != bt::no_step) draw_transition_reasons(editing, *view, state);
  if (!work.info.is_recording)
    ui::hint("Double-click the ground to add a state. Drag from one box to another to add a transition.");
  ImGui::EndChild();
  return wants_graph;
}

}  // namespace sandpit::app::editor
