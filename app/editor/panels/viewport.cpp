#include "app/editor/panels/game_controls.hpp"
#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/base/cell_text.hpp"

namespace sandpit::app::editor {
namespace {

void draw_selection(const Workspace& work, const Screen& screen) {
  const sim::Picture& picture = work.frame->picture;
  if (picture.hovered && work.tool == nullptr) draw_ring(*picture.hovered, screen, 0.4F);
  if (!work.selection || work.selection->agent >= 0) return;
  const Vec2 centre = centre_of(cell_at(work.selection->at));
  ui::outline(
      Bounds{screen.from_world(centre - Vec2{0.5, 0.5}), screen.from_world(centre + Vec2{0.5, 0.5})}.grown(
          px(1)),
      theme().accent, 0, 2);
}

void draw_readouts(const sim::Picture& picture, Vec2 cursor, Bounds area) {
  const Cell cell = cell_at(cursor);
  std::string text =
      picture.map.empty() ? cat(fixed_text(cursor.x, 1), ", ", fixed_text(cursor.y, 1)) : cell_text(cell);
  if (picture.map.contains(cell))
    text += picture.map.is_open(cell) ? cat("   cost ", picture.map.at(cell)) : "   wall";
  for (const auto& [name, value] : picture.readouts) text += cat("   ", name, ": ", value);
  ui::plate({area.min.x + px(6), area.max.y - px(6)}, text, theme().text, {0, 1},
            std::max(static_cast<float>(area.size().x) - px(30), px(50)));
}

class Viewport {
 public:
  void draw(Editor& editor, Workspace& work) {
    const Vec2 corner = ui::vec(ImGui::GetCursorScreenPos());
    Screen screen{{corner, corner + ui::vec(ImGui::GetContentRegionAvail())}, work.camera};
    work.viewport_size = screen.area.size() / theme().scale;
    const auto& original = work.frame->original;
    const std::optional<Bounds> beside =
        original && !work.shows_ghost ? std::optional(split_off(screen.area, work.frame->picture.bounds))
                                      : std::nullopt;
    work.camera.size = screen.area.size() / theme().scale;
    if (work.keeps_fitted) work.camera.frame(work.frame->picture, original ? &original->picture : nullptr);

    // The button comes first so that it gets the mouse, but goes in the upper channel to be drawn on top.
    const Vec2 fit_corner{screen.area.max.x - ImGui::GetFrameHeight() * 1.2 - px(6),
                          screen.area.min.y + px(6)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.ChannelsSplit(2);
    list.ChannelsSetCurrent(1);
    ImGui::SetCursorScreenPos(ui::im(fit_corner));
    if (!editor.play_mode && ui::icon_button(icon::fit, "fit", "Fit to view (F)")) work.keeps_fitted = true;
    list.ChannelsSetCurrent(0);
    const PictureView::Shared old_picture =
        original ? PictureView::Shared(work.frame, &original->picture) : nullptr;
    if (beside) draw_original(work, old_picture, {*beside, work.camera});
    ImGui::SetCursorScreenPos(ui::im(screen.area.min));
    ImGui::InvisibleButton("view", ui::im(screen.area.size()),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    input_.handle(editor, work, screen);
    controls_.handle(editor, work, screen);
    const std::optional<Vec2> cursor = ImGui::IsItemHovered() && !work.info.is_game
                                           ? std::optional(screen.to_world(ui::mouse()))
                                           : std::nullopt;
    // A camera that follows will have moved on by the time that the picture comes.
    const double slack = work.frame->picture.focus ? 3 : 0;
    work.session.set_view({.visible = work.camera.visible().grown(slack),
                           .points_per_cell = work.camera.zoom,
                           .cursor = cursor,
                           .selection = work.selection,
                           .layers = work.shown,
                           .thing = work.stage.selection.empty() ? "" : work.stage.selection.front(),
                           .shows_art = work.shows_art});

    view_.draw({work.frame, &work.frame->picture}, work.opacity, screen, beside ? nullptr : old_picture);
    list.PushClipRect(ui::im(screen.area.min), ui::im(screen.area.max), true);
    draw_selection(work, screen);
    input_.draw_preview(work, screen);
    list.PopClipRect();
    if (original)
      draw_caption(screen.area,
                   work.info.is_recording ? work.title()
                   : beside               ? "Fork: edits go here"
                                          : "Fork, under the original's ghost",
                   theme().accent);
    draw_hud(work, screen.area);
    if (cursor) draw_readouts(work.frame->picture, *cursor, screen.area);
    list.ChannelsMerge();
    if (!view_.is_complete() || (beside && !original_view_.is_complete())) Window::wake();
  }

 private:
  /// It shares the camera, and can move it too.
  void draw_original(Workspace& work, const PictureView::Shared& picture, const Screen& screen) {
    ImGui::SetCursorScreenPos(ui::im(screen.area.min));
    ImGui::InvisibleButton("original", ui::im(screen.area.size()),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
    zoom_with_wheel(work, screen);
    if (ImGui::IsItemActive() && ui::vec(ImGui::GetIO().MouseDelta) != Vec2()) {
      work.camera.pan(ui::vec(ImGui::GetIO().MouseDelta) / theme().scale);
      work.keeps_fitted = false;
    }
    original_view_.draw(picture, work.opacity, screen);
    draw_gauges(*picture, picture->gauges, screen.area);
    const std::string& file = work.frame->original->file;
    draw_caption(screen.area, file.empty() ? "Original" : file, theme().warning);
  }

  PictureView view_;
  PictureView original_view_;
  ViewportInput input_;
  GameControls controls_;
};

}  // namespace

Panel viewport_panel() { return {"viewport", "\uf108", with_state<Viewport>(), nullptr, false}; }

}  // namespace sandpit::app::editor
