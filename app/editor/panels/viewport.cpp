#include "app/editor/panels/game_controls.hpp"
#include "app/editor/panels/panels.hpp"
#include "app/editor/panels/tool_strip.hpp"
#include "app/editor/ui/notice_bar.hpp"
#include "app/editor/ui/probe.hpp"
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

std::string readout_at(const sim::Picture& picture, Vec2 cursor) {
  const Cell cell = cell_at(cursor);
  std::string text =
      picture.map.empty() ? cat(fixed_text(cursor.x, 1), ", ", fixed_text(cursor.y, 1)) : cell_text(cell);
  if (picture.map.contains(cell))
    text += picture.map.is_open(cell) ? cat("   cost ", picture.map.at(cell)) : "   wall";
  for (const auto& [name, value] : picture.readouts) text += cat("   ", name, ": ", value);
  return text;
}

NoticeBar own_bar(const Workspace& work, double width) {
  std::vector<sim::Picture::Notice> notices = work.frame->picture.notices;
  if (work.stage.pick)
    notices = {{cat("Click: ", join(work.stage.pick->kinds, ", "), ". Esc cancels."), sim::Tone::warning}};
  add_game_notices(work, notices);
  const char* fork = work.shows_ghost ? "Fork, under the original's ghost" : "Fork: edits go here";
  const std::string caption = work.info.is_recording ? work.title() : fork;
  return {std::move(notices), gauges_of(work), width, work.frame->original ? caption : "", theme().accent};
}

NoticeBar originals_bar(const OriginalFrame& original, double width) {
  return {original.picture.notices, original.picture.gauges, width,
          original.file.empty() ? "Original" : original.file, theme().warning};
}

/// In a small viewport beside other work, the Tools menu has to do, unless a tool is in hand.
bool shows_tools(const Editor& editor, const Workspace& work, Bounds area) {
  const bool is_the_subject = editor.perspectives.shown_for(work.declared()) == Perspective::level;
  return !work.info.tools.empty() && !editor.play_mode && !editor.is_embedded &&
         (is_the_subject || work.tool != nullptr || area.size().x > px(560));
}

class Viewport {
 public:
  void draw(Editor& editor, Workspace& work) {
    const Vec2 corner = ui::vec(ImGui::GetCursorScreenPos());
    Bounds area{corner, corner + ui::vec(ImGui::GetContentRegionAvail())};
    if (shows_tools(editor, work, area)) area.min.x += draw_tool_strip(work, area);
    const auto& original = work.frame->original;
    Bounds own = area;
    std::optional<Bounds> beside;
    if (original && !work.shows_ghost) beside = split_off(own, work.frame->picture.bounds);
    draw_bars(editor, work, own, beside);
    area.min.y += bar_height();
    probe::place("pane:viewport", area);
    work.viewport_size = area.size() / theme().scale;

    work.camera.size = own.size() / theme().scale;
    if (work.keeps_fitted) work.camera.frame(work.frame->picture, original ? &original->picture : nullptr);
    const PictureView::Shared old_picture =
        original ? PictureView::Shared(work.frame, &original->picture) : nullptr;
    if (beside) draw_original(work, old_picture, {*beside, work.camera});
    draw_map(editor, work, {own, work.camera}, beside ? nullptr : old_picture);
    if (!view_.is_complete() || (beside && !original_view_.is_complete())) Window::wake();
  }

 private:
  double bar_height() const { return std::round(px(NoticeBar::row_points * bar_rows_)); }

  /// The map must not jump about as notices come and go, so in play the bar only grows, and in a drag it
  /// stays.
  void fit_bar(const Workspace& work, int wanted, double room) {
    constexpr double most_of_the_height = 0.34;
    if (ImGui::IsAnyMouseDown()) return;
    const int most = std::max(static_cast<int>(room * most_of_the_height / px(NoticeBar::row_points)), 1);
    bar_rows_ = std::min(work.frame->playing ? std::max(bar_rows_, wanted) : wanted, most);
  }

  /// Takes the bars' room off the top of both areas.
  void draw_bars(const Editor& editor, Workspace& work, Bounds& own, std::optional<Bounds>& beside) {
    const double button_room = editor.play_mode ? 0 : ui::icon_button_width() + px(2);
    const NoticeBar bar = own_bar(work, own.size().x - button_room);
    const std::optional<NoticeBar> other =
        beside ? std::optional(originals_bar(*work.frame->original, beside->size().x)) : std::nullopt;
    fit_bar(work, std::max(bar.rows(), other ? other->rows() : 1), own.size().y);
    const auto take_top = [this](Bounds& area) {
      const Bounds top{area.min, {area.max.x, area.min.y + bar_height()}};
      area.min.y = std::min(top.max.y, area.max.y - 1);
      return top;
    };
    if (other) other->draw(take_top(*beside));
    Bounds top = take_top(own);
    ui::fill(top, theme().panel);
    top.max.x -= button_room;
    draw_own_bar(work, bar, top);
    ImGui::SetCursorScreenPos(ui::im({top.max.x, top.min.y + px(1)}));
    if (!editor.play_mode && ui::icon_button(icon::fit, "fit", "Fit to view (F)")) work.keeps_fitted = true;
  }

  void draw_own_bar(Workspace& work, const NoticeBar& bar, Bounds area) const {
    ImGui::SetCursorScreenPos(ui::im(area.min));
    const bool is_clicked =
        ImGui::InvisibleButton("notices", ui::im({std::max(area.size().x, 1.0), area.size().y}));
    const sim::Picture::Notice* pointed = ImGui::IsItemHovered() ? bar.notice_at(ui::mouse(), area) : nullptr;
    if (pointed != nullptr && !pointed->link) pointed = nullptr;
    bar.draw(area, pointed);
    if (bar.rows() > bar_rows_) ui::tooltip(bar.whole_text());
    if (pointed == nullptr) return;
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (bar.rows() <= bar_rows_)
      ui::tooltip(pointed->link->tick ? "Go to that node and tick" : "Go to that node");
    if (is_clicked) work.follow_link(*pointed->link);
  }

  void draw_map(Editor& editor, Workspace& work, const Screen& screen, const PictureView::Shared& ghost) {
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
    view_.draw({work.frame, &work.frame->picture}, work.opacity, screen, ghost);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(ui::im(screen.area.min), ui::im(screen.area.max), true);
    draw_selection(work, screen);
    input_.draw_preview(work, screen);
    draw_hud(work, screen.area);
    list.PopClipRect();
    if (cursor) work.readout = readout_at(work.frame->picture, *cursor);
  }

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
  }

  PictureView view_;
  PictureView original_view_;
  ViewportInput input_;
  GameControls controls_;
  int bar_rows_ = 1;
};

}  // namespace

Panel viewport_panel() {
  return {.name = "viewport",
          .icon = "\uf108",
          .draw = with_state<Viewport>(),
          .padded = false,
          .least = [](const Workspace& /*work*/) { return Vec2{px(240), px(110)}; }};
}

}  // namespace sandpit::app::editor
