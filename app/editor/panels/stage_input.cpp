#include "app/editor/panels/stage_input.hpp"

#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

/// In cells.
double click_slack(const Screen& screen) {
  constexpr double points = 4;
  return points / screen.camera.zoom;
}

Bounds box_between(Vec2 a, Vec2 b) {
  return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}

void draw_outline(const sim::Thing& thing, const Screen& screen, ImU32 color) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (!thing.is_line)
    return ui::outline(
        Bounds{screen.from_world(thing.bounds.min), screen.from_world(thing.bounds.max)}.grown(px(3)), color,
        px(3), 1.5F);
  for (std::size_t i = 0; i < thing.grips.size(); ++i) {
    const ImVec2 point = ui::im(screen.from_world(thing.grips[i]));
    list.AddCircle(point, px(5), color, 12, px(1.5));
    if (i > 0) list.AddLine(ui::im(screen.from_world(thing.grips[i - 1])), point, color, px(1.5));
  }
}

void draw_picking(const Workspace& work, const Screen& screen, const sim::Thing* hovered) {
  const Names& kinds = work.stage.pick->kinds;
  const bool takes_any_place = std::ranges::count(kinds, "place") > 0;
  for (const sim::Thing& thing : work.frame->things) {
    if (!takes_any_place && std::ranges::count(kinds, thing.kind) > 0)
      draw_outline(thing, screen, faded(theme().warning, 0.6F));
  }
  if (hovered != nullptr) draw_outline(*hovered, screen, theme().warning);
}

}  // namespace

bool StageInput::take_grip(const Workspace& work, const Screen& screen) {
  const sim::Thing* only =
      work.stage.selection.size() == 1 ? work.stage.find(work.stage.selection.front()) : nullptr;
  for (int grip = 0; only != nullptr && grip < std::ssize(only->grips); ++grip) {
    if (distance(screen.from_world(only->grips[grip]), ui::mouse()) > px(7)) continue;
    dragged_ = {only->name};
    grip_ = grip;
    anchor_ = only->grips[grip];
    return true;
  }
  return false;
}

bool StageInput::press(Editor& editor, Workspace& work, const Screen& screen) {
  ThingEditing& editing = work.stage;
  pressed_at_ = screen.to_world(ui::mouse());
  gesture_ = editor.input.gesture;
  grip_ = -1;
  mode_ = Mode::idle;
  if (editing.pick) {
    editor.gives_keys_to_tree = work.trees.is_inspected;
    attempt([&] { editing.pick_at(pressed_at_, click_slack(screen)); });
    return true;
  }
  if (ImGui::GetIO().KeyShift) {
    mode_ = Mode::boxing;
    editor.layout().bring_forward("inspector");
    return true;
  }
  if (!take_grip(work, screen)) {
    const sim::Thing* thing = editing.thing_at(pressed_at_, click_slack(screen));
    // A zone may fill the view, so a drag on one pans, until it has been selected.
    if (thing == nullptr || (!thing->grips.empty() && !editing.is_selected(thing->name))) return false;
    if (editing.selection.size() == 1 || !editing.is_selected(thing->name) || ImGui::GetIO().KeyCtrl)
      choose_thing(editor, editing, *thing);
    work.trees.is_inspected = false;
    dragged_ = {thing->name};
    std::ranges::remove_copy(editing.selection, std::back_inserter(dragged_), thing->name);
    anchor_ = thing->at;
  }
  sent_ = anchor_;
  mode_ = Mode::held;
  return true;
}

void StageInput::move(Workspace& work, const Screen& screen) {
  constexpr double steps_a_cell = 10;
  if (mode_ == Mode::held && distance(screen.from_world(pressed_at_), ui::mouse()) > px(4))
    mode_ = Mode::dragging;
  if (mode_ != Mode::dragging) return;
  const Vec2 wanted = work.frame->picture.bounds.clamp(anchor_ + screen.to_world(ui::mouse()) - pressed_at_);
  const Vec2 at = centre_of(cell_at(wanted * steps_a_cell)) / steps_a_cell;
  if (std::exchange(sent_, at) == at) return;
  const Value names = dragged_.size() == 1 ? Value(dragged_.front()) : Value(dragged_);
  work.edit(sim::command(sim::MoveThings::name, {{"name", names}, {"at", value_of(at)}, {"grip", grip_}}),
            gesture_);
}

void StageInput::release(Workspace& work, const Screen& screen) {
  if (mode_ == Mode::boxing) work.stage.select_within(box_between(pressed_at_, screen.to_world(ui::mouse())));
  mode_ = Mode::idle;
}

void StageInput::click(Editor& editor, Workspace& work, const Screen& screen) {
  if (const sim::Thing* thing = work.stage.thing_at(screen.to_world(ui::mouse()), click_slack(screen)))
    return choose_thing(editor, work.stage, *thing);
  work.stage.select({});
  work.selection.reset();
}

void StageInput::take_keys(Editor& editor, Workspace& work, const Screen& screen) {
  ThingEditing& editing = work.stage;
  if (editing.pick && editor.take_press({keys::escape})) editing.pick.reset();
  if (!ImGui::IsWindowFocused() || ImGui::GetIO().WantTextInput) return;
  if (editor.take_press({keys::erase})) editing.remove();
  if (editor.take_press({'D', true})) editing.duplicate();
  if (editor.take_press({'C', true})) editing.copy();
  if (editor.take_press({'V', true}))
    editing.paste(
        centre_of(cell_at(screen.to_world(ImGui::IsItemHovered() ? ui::mouse() : screen.area.centre()))));
}

void StageInput::draw(const Workspace& work, const Screen& screen) const {
  constexpr std::size_t most_outlines = 1000;
  const ThingEditing& editing = work.stage;
  const Vec2 cursor = screen.to_world(ui::mouse());
  const bool is_pointing = ImGui::IsItemHovered() && work.tool == nullptr && mode_ == Mode::idle;
  const sim::Thing* hovered = is_pointing ? editing.thing_at(cursor, click_slack(screen),
                                                             editing.pick ? editing.pick->kinds : Names())
                                          : nullptr;
  if (hovered != nullptr && (hovered->kind != "zone" || editing.pick))
    ui::plate(ui::mouse() + Vec2{px(14), px(12)}, hovered->name, theme().text);
  if (editing.pick) return draw_picking(work, screen, hovered);
  for (const std::string& name :
       std::span(editing.selection).first(std::min(editing.selection.size(), most_outlines))) {
    const sim::Thing* thing = editing.find(name);
    const bool has_ring =
        thing != nullptr && work.selection && thing->agent >= 0 && thing->agent == work.selection->agent;
    if (thing == nullptr || has_ring) continue;
    draw_outline(*thing, screen, theme().accent);
    for (const Vec2 grip : editing.selection.size() == 1 ? thing->grips : std::vector<Vec2>())
      ImGui::GetWindowDrawList()->AddCircleFilled(ui::im(screen.from_world(grip)), px(4), theme().accent);
  }
  if (mode_ != Mode::boxing) return;
  const Bounds box = box_between(screen.from_world(pressed_at_), ui::mouse());
  ui::fill(box, faded(theme().accent, 0.15F));
  ui::outline(box, theme().accent);
}

}  // namespace sandpit::app::editor
