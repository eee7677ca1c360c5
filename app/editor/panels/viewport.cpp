#include <bit>

#include "app/editor/panels/game_controls.hpp"
#include "app/editor/panels/panels.hpp"
#include "app/editor/widgets.hpp"
#include "app/render/renderer.hpp"

namespace sandpit::app::editor {
namespace {

void draw_labels(const Workspace& work, const Screen& screen) {
  constexpr std::size_t most_labels = 3000;  // ImGui's 16-bit indices, and the reader, take no more.
  const auto& layers = work.frame->picture.layers;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    for (const sim::Label& label :
         std::span(layers[i].labels).first(std::min(layers[i].labels.size(), most_labels))) {
      const ImU32 color = faded(packed(label.color), work.opacity[i]);
      if (label.boxed) {
        ui::plate(screen.from_world(label.at), label.text, color, {0.5, 1});
      } else {
        ui::draw_text(screen.from_world(label.at), label.text, color, {0.5, 0.5}, 0.875F);
      }
    }
  }
}

void draw_selection(const Workspace& work, const Screen& screen) {
  const sim::Picture& picture = work.frame->picture;
  const auto ring = [&screen](const sim::Picture::Body& body, ImU32 color) {
    const auto radius = static_cast<float>(body.radius * screen.camera.zoom) * theme().scale + px(4);
    ImGui::GetWindowDrawList()->AddCircle(ui::im(screen.from_world(body.at)), radius, color, 32, px(2));
  };
  if (picture.hovered && work.tool == nullptr) ring(*picture.hovered, faded(theme().accent, 0.4F));
  if (picture.selected) ring(*picture.selected, theme().accent);
  if (!work.selection || work.selection->agent >= 0) return;
  const Vec2 centre = centre_of(cell_at(work.selection->at));
  ui::outline(
      Bounds{screen.from_world(centre - Vec2{0.5, 0.5}), screen.from_world(centre + Vec2{0.5, 0.5})}.grown(
          px(1)),
      theme().accent, 0, 2);
}

void draw_notices(const sim::Picture& picture, Bounds area) {
  const std::array colors{theme().text, theme().good, theme().warning};
  Vec2 corner = area.min + Vec2{px(6), px(6)};
  for (const sim::Picture::Notice& notice : picture.notices) {
    const float wrap = std::max(static_cast<float>(area.size().x) - px(70), px(50));
    corner.y = ui::plate(corner, notice.text, colors[static_cast<int>(notice.tone)], {}, wrap).max.y + px(3);
  }
}

void draw_readouts(const sim::Picture& picture, Vec2 cursor, Bounds area) {
  const Cell cell = cell_at(cursor);
  std::string text = picture.map.empty() ? cat(fixed_text(cursor.x, 1), ", ", fixed_text(cursor.y, 1))
                                         : cat(cell.x, ", ", cell.y);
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
    const Screen screen{{corner, corner + ui::vec(ImGui::GetContentRegionAvail())}, work.camera};
    work.camera.size = screen.area.size() / theme().scale;
    if (work.keeps_fitted) work.camera.frame(work.frame->picture);

    // The button comes first so that it gets the mouse, but goes in the upper channel to be drawn on top.
    const Vec2 fit_corner{screen.area.max.x - ImGui::GetFrameHeight() * 1.2 - px(6), corner.y + px(6)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.ChannelsSplit(2);
    list.ChannelsSetCurrent(1);
    ImGui::SetCursorScreenPos(ui::im(fit_corner));
    if (!editor.play_mode && ui::icon_button(icon::fit, "fit", "Fit to view (F)")) work.keeps_fitted = true;
    list.ChannelsSetCurrent(0);
    ImGui::SetCursorScreenPos(ui::im(corner));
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
    work.session.set_view(
        {work.camera.visible().grown(slack), work.camera.zoom, cursor, work.selection, work.shown});

    draw_picture(work, screen.area);
    draw_labels(work, screen);
    draw_selection(work, screen);
    input_.draw_preview(work, screen);
    draw_notices(work.frame->picture, screen.area);
    if (work.info.is_game) draw_hud(editor, work, screen.area);
    if (cursor) draw_readouts(work.frame->picture, *cursor, screen.area);
    list.ChannelsMerge();
  }

 private:
  void draw_picture(const Workspace& work, Bounds area) {
    const render::Look look{work.camera, theme().scale * Window::pixel_density(), theme().light,
                            work.opacity};
    if (look != drawn_look_ || work.frame != drawn_frame_ || !renderer_.is_complete())
      renderer_.draw(work.frame->picture, look);
    if (!renderer_.is_complete()) Window::wake();
    drawn_look_ = look;
    drawn_frame_ = work.frame;
    // ImTextureID is a pointer in some versions of ImGui and a number in others.
    const auto texture = std::bit_cast<ImTextureID>(std::uintptr_t{renderer_.texture()});
    ImGui::GetWindowDrawList()->AddImage(texture, ui::im(area.min), ui::im(area.max));
  }

  render::Renderer renderer_;
  render::Look drawn_look_;
  std::shared_ptr<const Frame> drawn_frame_;
  ViewportInput input_;
  GameControls controls_;
};

}  // namespace

Panel viewport_panel() { return {"viewport", "\uf108", with_state<Viewport>(), nullptr, false}; }

}  // namespace sandpit::app::editor
