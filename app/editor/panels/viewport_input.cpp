#include "app/editor/panels/viewport_input.hpp"

#include "app/editor/model/tools.hpp"
#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/grid/shapes.hpp"
#include "sandpit/core/sim/common_commands.hpp"

namespace sandpit::app::editor {
namespace {

const sim::Picture::Handle* handle_under_mouse(const Workspace& work, const Screen& screen) {
  const sim::Picture::Handle* nearest = nullptr;
  double reach = std::max<double>(px(11), 0.6 * screen.camera.zoom * theme().scale);
  for (const sim::Picture::Handle& handle : work.frame->picture.handles) {
    const double away = distance(screen.from_world(handle.at), ui::mouse());
    if (away > reach) continue;
    reach = away;
    nearest = &handle;
  }
  return nearest;
}

bool edits_map(const Workspace& work, const sim::ToolSpec& tool) {
  return find_named("event", tool.event, work.info.events)->edits_map;
}

bool paints(const Workspace& work, const sim::ToolSpec& tool) {
  return edits_map(work, tool) && tool.event != sim::AddLink::name && tool.event != sim::RemoveLinks::name;
}

/// What the right button does with a tool that edits the map.
sim::ToolSpec eraser_for(sim::ToolSpec tool) {
  if (tool.event == sim::AddLink::name)
    return {.event = sim::RemoveLinks::name, .gesture = sim::Gesture::click};
  tool.fixed = {{"value", "."}};
  return tool;
}

/// The cells that a painting command is about to cover. A fill shows only where it starts.
std::vector<Run> brush_runs(const Workspace& work, const Value& command, Cell here) {
  Warnings none;
  const sim::Event event = work.info.read_event(command, 0, none);
  if (const auto box = sim::command_of<sim::Rectangle>(event))
    return rectangle_runs(box->from, box->to, box->filled);
  if (const auto stroke = sim::command_of<sim::Stroke>(event))
    return stroke_runs(stroke->from, stroke->to, stroke->size);
  return {{here.y, here.x, here.x}};
}

/// Such a tool has no use for where it is clicked, so a click on an agent can select it.
bool has_no_fields(const Workspace& work, const sim::ToolSpec& tool) { return fields_of(work, tool).empty(); }

void draw_cells_between(Cell a, Cell b, const Screen& screen) {
  const Bounds cells = Bounds{centre_of({std::min(a.x, b.x), std::min(a.y, b.y)}),
                              centre_of({std::max(a.x, b.x), std::max(a.y, b.y)})}
                           .grown(0.5);
  ui::fill({screen.from_world(cells.min), screen.from_world(cells.max)}, faded(theme().accent, 0.3F));
}

/// Commands about one place stay on the map, even when the mouse does not.
Vec2 kept_inside(const Workspace& work, Vec2 point) {
  return work.frame->picture.bounds.grown(-1e-3).clamp(point);
}

}  // namespace

void zoom_with_wheel(Workspace& work, const Screen& screen) {
  if (ImGui::IsItemHovered() && ImGui::GetIO().MouseWheel != 0) {
    work.camera.zoom_at((ui::mouse() - screen.area.min) / theme().scale,
                        std::pow(1.2, ImGui::GetIO().MouseWheel));
    work.keeps_fitted = false;
  }
}

void ViewportInput::handle(Editor& editor, Workspace& work, const Screen& screen) {
  if (work.info.has_things) StageInput::take_keys(editor, work, screen);
  zoom_with_wheel(work, screen);
  if (ImGui::IsItemHovered() && work.tool == nullptr && handle_under_mouse(work, screen) != nullptr)
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  // In a game, the other two buttons are its controls.
  if (work.info.is_game && mode_ == Mode::idle && !ImGui::IsMouseDown(ImGuiMouseButton_Middle)) return;
  if (ImGui::IsItemActivated()) {
    gesture_ = editor.input.gesture;
    press(editor, work, screen);
  } else if (ImGui::IsItemActive()) {
    move(work, screen, editor.input.trail);
  } else if (mode_ != Mode::idle) {
    release(editor, work, screen);
  }
}

void ViewportInput::press(Editor& editor, Workspace& work, const Screen& screen) {
  pressed_at_ = last_at_ = screen.to_world(ui::mouse());
  last_command_ = {};
  const bool left = ImGui::IsMouseDown(ImGuiMouseButton_Left);
  const bool erases =
      ImGui::IsMouseDown(ImGuiMouseButton_Right) && work.tool != nullptr && edits_map(work, *work.tool);
  if (!left && !erases) {
    mode_ = Mode::pan;
  } else if (work.tool == nullptr && work.info.has_things && stage_.press(editor, work, screen)) {
    mode_ = Mode::stage;
  } else if (work.tool == nullptr || (work.frame->picture.hovered && has_no_fields(work, *work.tool))) {
    const auto* handle = handle_under_mouse(work, screen);
    tool_ = {.event = handle != nullptr ? handle->event : "", .gesture = sim::Gesture::drag};
    mode_ = Mode::undecided;
  } else {
    tool_ = erases ? eraser_for(*work.tool) : *work.tool;
    mode_ = Mode::tool;
    const bool misses_map =
        tool_.event == sim::Fill::name && !work.frame->picture.bounds.contains(pressed_at_);
    if (tool_.gesture != sim::Gesture::span && !misses_map) send(work, pressed_at_, pressed_at_);
  }
}

void ViewportInput::move(Workspace& work, const Screen& screen, const std::vector<Vec2>& trail) {
  if (mode_ == Mode::stage) return stage_.move(work, screen);
  if (mode_ == Mode::undecided && distance(screen.from_world(pressed_at_), ui::mouse()) > px(4))
    mode_ = tool_.event.empty() ? Mode::pan : Mode::tool;
  if (mode_ == Mode::pan && !trail.empty()) {
    work.camera.pan((ui::mouse() - screen.from_world(pressed_at_)) / theme().scale);
    work.keeps_fitted = false;
  }
  if (mode_ != Mode::tool) return;
  if (tool_.gesture == sim::Gesture::drag) send(work, pressed_at_, screen.to_world(ui::mouse()));
  if (tool_.gesture != sim::Gesture::stroke) return;
  for (const Vec2 point : trail) {
    const Vec2 at = screen.to_world(point);
    if (cell_at(at) == cell_at(last_at_)) continue;
    send(work, last_at_, at);
    last_at_ = at;
  }
}

void ViewportInput::release(Editor& editor, Workspace& work, const Screen& screen) {
  if (mode_ == Mode::stage) stage_.release(work, screen);
  if (mode_ == Mode::tool && tool_.gesture == sim::Gesture::span)
    send(work, pressed_at_, screen.to_world(ui::mouse()));
  if (mode_ == Mode::undecided && work.info.has_things) {
    StageInput::click(editor, work, screen);
  } else if (mode_ == Mode::undecided) {
    const sim::Picture& picture = work.frame->picture;
    work.selection.reset();
    if (picture.hovered || picture.map.contains(cell_at(pressed_at_)))
      work.selection = {pressed_at_, picture.hovered ? picture.hovered->id : -1};
    work.trees.is_inspected = false;
    editor.layout().bring_forward("inspector");
  }
  mode_ = Mode::idle;
}

void ViewportInput::send(Workspace& work, Vec2 from, Vec2 to) {
  const bool one_place = tool_.gesture == sim::Gesture::click || tool_.gesture == sim::Gesture::drag;
  Value command = tool_command(work, tool_, from, one_place ? kept_inside(work, to) : to);
  if (!tool_.name_stem.empty()) {
    command.set("name", work.stage.name_for(tool_));
    if (one_place) command.set("at", value_of(centre_of(cell_at(kept_inside(work, to)))));
  }
  if (command == last_command_) return;
  last_command_ = command;
  work.edit(command, gesture_);
}

void ViewportInput::draw_preview(const Workspace& work, const Screen& screen) const {
  if (work.info.has_things) stage_.draw(work, screen);
  const sim::ToolSpec* tool = mode_ == Mode::tool ? &tool_ : work.tool;
  if (tool == nullptr || !(ImGui::IsItemHovered() || mode_ == Mode::tool)) return;
  const Vec2 here = screen.to_world(ui::mouse());
  const Vec2 from = mode_ == Mode::tool && tool->gesture == sim::Gesture::span ? pressed_at_ : here;
  if (!paints(work, *tool)) {
    if (from == here) return;
    if (!tool->name_stem.empty()) return draw_cells_between(cell_at(from), cell_at(here), screen);
    ImGui::GetWindowDrawList()->AddLine(ui::im(screen.from_world(from)), ui::im(ui::mouse()), theme().accent,
                                        px(2));
    for (const Vec2 end : {screen.from_world(from), ui::mouse()})
      ImGui::GetWindowDrawList()->AddCircle(ui::im(end), px(7), theme().accent, 20, px(2));
    return;
  }
  const std::vector<Run> runs = brush_runs(work, tool_command(work, *tool, from, here), cell_at(here));
  const std::size_t stride = runs.size() / 2000 * 2 + 1;  // Thousands of rows are finer than the screen.
  for (std::size_t i = 0; i < runs.size(); i += stride) {
    const Vec2 min = centre_of({runs[i].first, runs[i].y}) - Vec2{0.5, 0.5};
    const Vec2 max{runs[i].last + 0.5, min.y + static_cast<double>(stride)};
    ui::fill({screen.from_world(min), screen.from_world(max)}, faded(theme().accent, 0.4F));
  }
}

}  // namespace sandpit::app::editor
